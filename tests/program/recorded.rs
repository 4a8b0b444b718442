//! Files of rolls in the shapes that people keep them, and tallies.

use crate::user::{User, data, list, rows};

/// A file as it is, and as Windows and spreadsheets save it.
fn savings(text: &str) -> [Vec<u8>; 5] {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    [
        text.into(),
        windows.into(),
        text.replace(',', ";").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.into(),
    ]
}

#[test]
fn every_shape_gives_its_rolls_or_says_why_not() {
    let user = User::new();
    for row in rows(&data("recorded/answers.csv")) {
        let command = format!("roll {} --dice rolls", row["arguments"]);
        for bytes in savings(&data(&format!("recorded/{}", row["file"]))) {
            user.save("rolls", bytes);
            let is_bare_tally = row["or_a_message_naming"] == "--tally";
            if row["rolls"].is_empty() || is_bare_tally {
                user.assert_refused(&command, &row["or_a_message_naming"]);
                continue;
            }
            let report = user.json(&command);
            let parts = list(&report["outcomes"]).iter().map(|outcome| {
                outcome["value"].as_i64().unwrap()
                    * outcome["count"].as_i64().unwrap()
            });
            assert_eq!(report["rounds"].to_string(), row["rolls"], "{row:?}");
            assert_eq!(parts.sum::<i64>().to_string(), row["sum"], "{row:?}");
        }
    }
}

#[test]
fn a_tally_has_limits_and_no_order() {
    let user = User::new();
    user.save("tally", "total,n\n7,900000000000000\n2,5\n");
    let report = user.json("roll --dice tally");
    assert_eq!(report["rounds"], 900_000_000_000_005_u64);
    assert!(report["fit"]["could_miss"].is_null());
    user.assert_refused("roll --dice tally --trace t.csv", "no order");
    user.assert_refused("craps --dice tally", "no order");
    user.assert_refused("craps replay pass --counts 1,2", "no order");
    user.save("tally", "total,n\n7,900000000000000\n2,900000000000000\n");
    user.assert_refused("roll --dice tally", "limited to");
}

#[test]
fn counts_need_no_file() {
    let user = User::new();
    let report = user.json("roll d6 --counts 14,19,22,15,18,32");
    assert_eq!(report["rounds"], 120);
    assert_eq!(report["fit"]["could_miss"]["value"], 6);
    user.assert_refused("roll d6 --counts 1,2", "needs 6 counts");
    user.assert_refused("roll d2 --counts 0,0", "from 1 to");
}
