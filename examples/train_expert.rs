use dicesim::monopoly::game::train_expert;
use dicesim::sim::Simulation;
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let a: Vec<String> = std::env::args().collect();
    let timed = a[1] == "timed";
    let t = train_expert(
        &Simulation::new(1),
        timed,
        a[2].parse()?,
        a[3].parse()?,
        |_| {},
    )?;
    if a[2] != "0" {
        std::fs::write(&a[4], t.weights)?;
    }
    for (n, s) in t.standings {
        println!("{:.1} {n}", s * 100.0);
    }
    Ok(())
}
