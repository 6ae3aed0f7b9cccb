//! Reads coin systems, each of which may follow its length.

use crate::filter::{Input, Result};
use crate::kernels::memory::LongList;
use crate::message::joined;
use crate::problems::coins::{CoinError, CoinSystem, MOST_COINS};
use crate::read::counted::Counted;
use crate::read::rules::{ANY_NUMBER, Rules};
use crate::read::sink::{Flow, Halt, List, Sink};

/// The coins of all systems, each ascending. `accepts` hears of each, and says whether its coins are
/// small enough.
pub fn read(
    input: &mut Input,
    rules: Rules,
    accepts: impl FnMut(&CoinSystem) -> bool,
) -> Result<Vec<i32>> {
    let systems = Systems { accepts, coins: LongList::new(), start: 0 };
    let mut lists = Lists { systems, opening: Vec::new(), kind: None };
    input.read_into(Rules { lists: ANY_NUMBER, ..rules }, &mut lists)?;
    Ok(lists.systems.coins.into())
}

/// Takes lists that are each one system.
struct Systems<F> {
    accepts: F,
    coins: LongList<i32>,
    /// Where the open system starts among them.
    start: usize,
}

impl<F: FnMut(&CoinSystem) -> bool> Sink for Systems<F> {
    #[inline]
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let room = MOST_COINS - (self.coins.len() - self.start);
        if let Some(surplus) = numbers.get(room) {
            return Halt::refuse(surplus, CoinError::Count.expected())
                .map_err(|halt| halt.after(room));
        }
        self.coins.extend_from_slice(numbers);
        Ok(())
    }

    #[inline]
    fn end_list(&mut self) -> Flow {
        let coins = &mut self.coins[self.start..];
        let fault = match CoinSystem::new(coins) {
            Ok(system) => (!(self.accepts)(&system)).then_some(CoinError::TooGreatForTable),
            Err(fault) => Some(fault),
        };
        if let Some(fault) = fault {
            return Halt::refuse(joined(fault.among(coins), " "), fault.expected());
        }
        if coins[0] != 1 {
            coins.reverse();
        }
        self.start = self.coins.len();
        Ok(())
    }
}

/// What a list of the input is.
enum Kind {
    OneSystem,
    Counted(Counted),
}

/// Tells from its first values whether a list has lengths in it.
struct Lists<F> {
    systems: Systems<F>,
    opening: Vec<i32>,
    kind: Option<Kind>,
}

impl<F: FnMut(&CoinSystem) -> bool> Lists<F> {
    /// Reads the opening values, now that the list's kind is known.
    fn settle(&mut self, kind: Kind) -> Flow {
        self.kind = Some(kind);
        std::mem::take(&mut self.opening).chunks(1).try_for_each(|value| self.numbers(value))
    }
}

impl<F: FnMut(&CoinSystem) -> bool> Sink for Lists<F> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let mut taken = 0;
        while self.kind.is_none() && taken < numbers.len() {
            self.opening.push(numbers[taken]);
            // Coins that start above 1 descend, and end at 1. A first value that breaks this is a length.
            let kind = match self.opening[..] {
                [..=1] => Some(Kind::OneSystem),
                [_] | [_, 1] => None,
                [first, second] if second < first => Some(Kind::OneSystem),
                _ => Some(Kind::Counted(Counted::default())),
            };
            kind.map_or(Ok(()), |kind| self.settle(kind)).map_err(|halt| halt.after(taken))?;
            taken += 1;
        }
        let flow = match &mut self.kind {
            Some(Kind::Counted(counted)) => {
                counted.split(&numbers[taken..], check_length, &mut self.systems)
            }
            _ => self.systems.numbers(&numbers[taken..]),
        };
        flow.map_err(|halt| halt.after(taken))
    }

    fn begin_list(&mut self, _: List) -> Flow {
        self.kind = None;
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        if self.kind.is_none() {
            self.settle(Kind::OneSystem)?;
        }
        match &self.kind {
            Some(Kind::Counted(counted)) => {
                counted.end(&format!(", or else {}", CoinError::NoOne.expected()))
            }
            _ => self.systems.end_list(),
        }
    }
}

#[inline]
fn check_length(length: i32) -> std::result::Result<usize, Box<Halt>> {
    match usize::try_from(length) {
        Ok(length @ 2..=MOST_COINS) => Ok(length),
        _ => Halt::refuse(
            length,
            format_args!(
                "either a length from 2 to {MOST_COINS} or {}",
                CoinError::NoOne.expected()
            ),
        ),
    }
}
