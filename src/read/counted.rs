//! Lists that each follow their length, as contest judges write them.

use super::layout::{no_more_lists, too_few_lists};
use super::rules::ANY_NUMBER;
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

/// Gives a sink the lists that lengths mark out, wherever brackets and `--` stand among them.
pub struct CountedLists<'a> {
    counted: Counted,
    lists: Checked<'a>,
}

/// A sink that takes so many lists.
struct Checked<'a> {
    sink: &'a mut dyn Sink,
    wanted: usize,
    begun: usize,
    /// The label of the next list.
    label: String,
}

impl<'a> CountedLists<'a> {
    pub fn new(sink: &'a mut dyn Sink, wanted: usize) -> Self {
        let lists = Checked { sink, wanted, begun: 0, label: String::new() };
        Self { counted: Counted::default(), lists }
    }
}

impl Sink for CountedLists<'_> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        let check = |length| {
            usize::try_from(length).or_else(|_| Halt::refuse(length, "a length of 0 or more"))
        };
        self.counted.split(numbers, check, &mut self.lists)
    }

    fn block(&mut self, block: &mut super::block::Block) -> Flow {
        if block.count() >= self.counted.missing {
            return self.numbers(block.numbers());
        }
        self.counted.missing -= block.count();
        self.lists.sink.block(block)
    }

    fn begin_list(&mut self, list: List) -> Flow {
        list.label.clone_into(&mut self.lists.label);
        Ok(())
    }

    fn end_list(&mut self) -> Flow {
        self.counted.end("")
    }

    fn end_input(&mut self) -> Flow {
        let Checked { begun, wanted, .. } = self.lists;
        if wanted != ANY_NUMBER && begun < wanted {
            return Halt::because(too_few_lists(begun, wanted));
        }
        self.lists.sink.end_input()
    }
}

impl Sink for Checked<'_> {
    fn numbers(&mut self, numbers: &[i32]) -> Flow {
        self.sink.numbers(numbers)
    }

    fn begin_list(&mut self, list: List) -> Flow {
        if self.begun == self.wanted {
            return Halt::because(format!(
                "found more values than the lengths say, expected {}",
                no_more_lists(self.wanted)
            ));
        }
        self.begun += 1;
        self.sink.begin_list(List { label: &std::mem::take(&mut self.label), ..list })
    }

    fn end_list(&mut self) -> Flow {
        self.sink.end_list()
    }
}
