//! Lists that each follow their length, as contest judges write them.

use super::sink::{Flow, Halt, List, Sink};

/// Splits a stream of numbers into the lists that its lengths mark out.
#[derive(Default)]
pub struct Counted {
    /// The length of the open list, and how many of its values are yet to come.
    length: usize,
    missing: usize,
    /// Whether the last length was 0, which is an empty list only if more follows.
    is_after_zero: bool,
}

impl Counted {
    /// Tells `sink` of the lists in `numbers`. `check` may refuse a length.
    #[inline]
    pub fn split(
        &mut self,
        numbers: &[i32],
        check: impl Fn(i32) -> Result<usize, Box<Halt>>,
        sink: &mut impl Sink,
    ) -> Flow {
        let mut at = 0;
        while at < numbers.len() {
            if self.missing == 0 {
                self.begin(numbers[at], &check, sink).map_err(|halt| halt.after(at))?;
                at += 1;
                continue;
            }
            let values = &numbers[at..numbers.len().min(at + self.missing)];
            sink.numbers(values).map_err(|halt| halt.after(at))?;
            at += values.len();
            self.missing -= values.len();
            if self.missing == 0 {
                sink.end_list().map_err(|halt| halt.after(at - 1))?;
            }
        }
        Ok(())
    }

    #[inline]
    fn begin(
        &mut self,
        length: i32,
        check: impl Fn(i32) -> Result<usize, Box<Halt>>,
        sink: &mut impl Sink,
    ) -> Flow {
        if self.is_after_zero {
            sink.end_list()?;
        }
        self.length = check(length)?;
        self.missing = self.length;
        self.is_after_zero = self.length == 0;
        sink.begin_list(List::default())
    }

    /// The numbers end. `otherwise` is added to the message if a list is cut short.
    pub fn end(&self, otherwise: &str) -> Flow {
        let Self { length, missing, .. } = *self;
        if missing == 0 {
            return Ok(());
        }
        let found = length - missing;
        Halt::because(format!(
            "the list ends after {found} values, expected the {length} that its length says{otherwise}"
        ))
    }
}
