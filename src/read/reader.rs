//! Joins the parts: settles the layout, has each block lexed, and gives it to the layout in order.

use std::io::Read;

use encoding_rs::Encoding;

use super::block::Block;
use super::counted::CountedLists;
use super::error::Error;
use super::file::RegularFile;
use super::layout::{self, ListLayout, Lists, LiteralLayout, Step, Stop, TableLayout};
use super::rows::Table;
use super::rules::{ANY_NUMBER, Lengths, Rules};
use super::sink::Sink;
use super::start::{self, Layout, Start};
use super::stream::Stream;
use super::token::Notation;
use super::{lexer, token};
use crate::kernels::parse;
use crate::kernels::{pipeline, progress, threads};

/// Progress is reported once this many bytes have been read.
const LARGE: u64 = 4 << 20;

/// Where text comes from.
pub enum Text<'a> {
    Stream(&'a mut dyn Read),
    File(&'a RegularFile<'a>),
}

/// How the text is read. Tests vary it; the result may not.
#[derive(Clone, Copy, Debug)]
pub struct Pacing {
    /// The most bytes in a block, an even number.
    pub block: usize,
    /// A file gets a thread for each so many bytes, as far as there are `threads`.
    pub bytes_per_thread: u64,
    pub threads: fn() -> usize,
}

impl Pacing {
    pub const USUAL: Self =
        Self { block: 120 << 10, bytes_per_thread: 1 << 20, threads: threads::cores };
}

/// What finds the numbers in a block, once the layout is known.
#[derive(Clone, Debug)]
pub enum Lexer {
    Tokens { notation: &'static Notation, checks_pairs: bool },
    Rows(Table),
}

impl Lexer {
    pub fn lex(&self, block: &mut Block) {
        match *self {
            Self::Rows(ref table) => table.lex(block),
            Self::Tokens { notation, checks_pairs } => {
                lexer::lex(block, notation);
                block.is_paired = checks_pairs
                    && block.marks.is_empty()
                    && block.text().last().is_some_and(|&last| token::is_line_break(last))
                    && parse::is_paired(&block.windows);
            }
        }
    }
}

/// An input whose start has been read.
pub struct Reader<'a> {
    stream: Stream<'a>,
    file: Option<&'a RegularFile<'a>>,
    rules: Rules<'a>,
    pacing: Pacing,
    start: Start,
    pub lexer: Lexer,
}

impl<'a> Reader<'a> {
    pub fn open(text: Text<'a>, rules: Rules<'a>, pacing: Pacing) -> Result<Self, Error> {
        let (mut stream, file) = match text {
            Text::Stream(input) => (Stream::new(input, pacing.block), None),
            Text::File(file) => (Stream::new(file.reader(), pacing.block), Some(file)),
        };
        let start = start::read(&mut stream, &rules)?;
        let lexer = match &start.layout {
            Layout::Table(table) => Lexer::Rows(table.clone()),
            _ => Lexer::Tokens { notation: rules.notation, checks_pairs: rules.has_rows },
        };
        Ok(Self { stream, file, rules, pacing, start, lexer })
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.stream.encoding()
    }

    /// Streams the input to `sink`, until it ends or the sink is done.
    pub fn read(self, sink: &mut dyn Sink) -> Result<(), Error> {
        self.read_prepared(sink, &|block| _ = block.numbers())
    }

    /// Also has `prepare` work on each block of a file, on the thread that read it.
    pub fn read_prepared(
        self,
        sink: &mut dyn Sink,
        prepare: &(dyn Fn(&mut Block) + Sync),
    ) -> Result<(), Error> {
        let Self { mut stream, file, rules, pacing, start, lexer } = self;
        let Start { layout, titles, mut block } = start;
        let layout: Box<dyn layout::Layout> = match layout {
            Layout::List => Box::new(ListLayout::new(titles)),
            Layout::Literal => Box::new(LiteralLayout::new(titles)),
            Layout::Table(table) => Box::new(TableLayout::new(&table)),
        };
        let mut counted;
        let lists = if rules.lengths == Lengths::Always {
            counted = CountedLists::new(sink, rules.lists);
            Lists::new(&mut counted, Rules { lists: ANY_NUMBER, ..rules })
        } else {
            Lists::new(sink, rules)
        };
        let mut in_order = InOrder {
            layout,
            lists,
            lexer: &lexer,
            line: block.first_line,
            unfinished: Vec::new(),
        };

        let mut read_all = || loop {
            lexer.lex(&mut block);
            in_order.take(&mut block)?;
            if let Some(file) = file.filter(|file| file.len() > stream.taken()) {
                let blocks =
                    FileBlocks { file, first: stream.taken(), encoding: stream.encoding(), pacing };
                return blocks.take_all(&mut in_order, prepare);
            }
            if stream.taken() >= LARGE {
                progress::report("reading", stream.taken(), 0);
            }
            stream.fill(&mut block).map_err(Error::from)?;
        };
        let stop = read_all();
        if stream.taken().max(file.map_or(0, RegularFile::len)) >= LARGE {
            progress::report("working", 0, 0);
        }
        // A change explains whatever else was found.
        file.map_or(Ok(()), RegularFile::finish)?;
        match stop {
            Ok(()) | Err(Stop::Done) => Ok(()),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

/// The state that lasts from block to block.
struct InOrder<'a> {
    layout: Box<dyn layout::Layout>,
    lists: Lists<'a>,
    lexer: &'a Lexer,
    line: u64,
    unfinished: Vec<u8>,
}

impl InOrder<'_> {
    /// Takes a block that was lexed on the guess that it starts afresh. The last ends the reading.
    fn take(&mut self, block: &mut Block) -> Step {
        if !self.unfinished.is_empty() {
            self.unfinished.extend(block.text());
            block.replace_text(&self.unfinished);
            self.lexer.lex(block);
        }
        block.first_line = self.line;
        self.layout.take(block, &mut self.lists)?;
        if block.is_last {
            self.layout.finish(&mut self.lists)?;
            return Err(Stop::Done);
        }
        // An unfinished row is read again with its line breaks, and a comment has none.
        let read_again =
            if matches!(self.lexer, Lexer::Rows(_)) { block.unfinished.len() } else { 0 };
        self.line = block.line_at(block.text().len() - read_again);
        self.unfinished.clone_from(&block.unfinished);
        Ok(())
    }
}

/// The rest of a file, from a cut at `first` on.
struct FileBlocks<'a> {
    file: &'a RegularFile<'a>,
    first: u64,
    encoding: &'static Encoding,
    pacing: Pacing,
}

#[derive(Default)]
struct Filled {
    block: Block,
    failure: Option<Error>,
}

impl FileBlocks<'_> {
    fn take_all(&self, in_order: &mut InOrder, prepare: &(dyn Fn(&mut Block) + Sync)) -> Step {
        let length = self.file.len() - self.first;
        // Fresh pages for the blocks are a large share of reading a few megabytes.
        let fitting = (length / 192).next_multiple_of(4096).max(48 << 10);
        let size = fitting.min(self.pacing.block as u64);
        let threads = match length / self.pacing.bytes_per_thread {
            ..2 => 1,
            enough => enough.min((self.pacing.threads)() as u64) as usize,
        };
        let lexer = in_order.lexer;
        let fill = |number: u64, filled: &mut Filled| {
            let start = self.first + number * size;
            filled.failure = self
                .file
                .fill(&mut filled.block, self.first, start..start + size, self.encoding)
                .err();
            if filled.failure.is_none() {
                lexer.lex(&mut filled.block);
                prepare(&mut filled.block);
            }
        };
        let mut taken = 0;
        pipeline::run(length.div_ceil(size), threads, fill, |filled| {
            taken += size;
            if taken >= LARGE {
                progress::report("reading", taken, length);
            }
            match filled.failure.take() {
                Some(error) => Err(error.into()),
                None => in_order.take(&mut filled.block),
            }
        })
    }
}
