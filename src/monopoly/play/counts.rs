//! Running counts over whole games. Their size does not grow with the games.

use super::PlayQuestion;
use super::games::PlayedGame;

pub(super) struct GameCounts {
    pub games: u64,
    pub rolls: u64,
    /// The games that came to the round limit with rivals left.
    pub at_limit: u64,
    /// The games won in round 1, 2 and so on, up to the limit.
    pub ended: Vec<u64>,
    pub player_wins: Vec<u64>,
    pub seat_wins: Vec<u64>,
    /// By group: the games in which somebody held all of it.
    pub completed: Vec<u64>,
    /// By group: the games won by the first to hold all of it.
    pub group_wins: Vec<u64>,
}

impl GameCounts {
    pub fn new(question: &PlayQuestion) -> Self {
        let seats = question.styles.len();
        let groups = question.rules.groups.len();
        Self {
            games: 0,
            rolls: 0,
            at_limit: 0,
            ended: vec![0; question.max_rounds as usize],
            player_wins: vec![0; seats],
            seat_wins: vec![0; seats],
            completed: vec![0; groups],
            group_wins: vec![0; groups],
        }
    }

    pub fn add(&mut self, question: &PlayQuestion, played: &PlayedGame) {
        if let Some(seat) = played.winner {
            self.ended[played.rounds - 1] += 1;
            self.seat_wins[seat.0] += 1;
            self.player_wins[question.player_in(seat, self.games)] += 1;
        }
        for (group, &owner) in played.first_owners.iter().enumerate() {
            if owner.is_some() {
                self.completed[group] += 1;
                self.group_wins[group] += u64::from(owner == played.winner);
            }
        }
        self.rolls += played.rolls;
        self.at_limit += u64::from(played.is_at_limit);
        self.games += 1;
    }

    pub fn finished(&self) -> u64 {
        self.seat_wins.iter().sum()
    }
}
