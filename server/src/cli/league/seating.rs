//! Who sits where in each match of a league.

/// For each seat, its entrant's place among `entrants`. Everybody moves on by one seat with each
/// seed. Where they do not all fit, each round of that brings other rivals together, until every
/// choice and order has had its turn.
pub(super) fn places(entrants: usize, seats: usize, seed: u64) -> Vec<usize> {
    let (mut round, first) = (seed / entrants as u64, (seed % entrants as u64) as usize);
    let in_turn = (0..entrants).cycle().skip(first);
    if entrants <= seats {
        return in_turn.take(seats).collect();
    }
    let (mut places, mut others) = (vec![first], Vec::from_iter(in_turn.take(entrants).skip(1)));
    while places.len() < seats {
        let choices = others.len() as u64;
        places.push(others.remove((round % choices) as usize));
        round /= choices;
    }
    places
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn few_entrants_fill_the_seats_in_turn() {
        assert_eq!([0, 1, 2].map(|seed| places(2, 3, seed)), [[0, 1, 0], [1, 0, 1], [0, 1, 0]]);
    }

    #[test]
    fn many_entrants_all_meet_on_both_sides() {
        let duels: BTreeSet<_> = (100..120).map(|seed| places(5, 2, seed)).collect();
        assert_eq!(duels.len(), 5 * 4);
        assert!(duels.iter().all(|duel| duel[0] != duel[1]));
    }
}
