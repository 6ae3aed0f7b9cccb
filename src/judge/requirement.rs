//! The table of what the assignments' texts ask of the code, beside right answers in time.

/// One sentence of an assignment, as a thing to check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub name: &'static str,
    pub penalty: Penalty,
    /// What it asks, in our words.
    pub asks: &'static str,
}

/// What breaking a requirement costs, of the question's marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Half,
    Twentieth,
    /// Nothing: it is left to a person.
    Review,
}

impl Penalty {
    pub fn percent(self) -> u32 {
        match self {
            Self::Half => 50,
            Self::Twentieth => 5,
            Self::Review => 0,
        }
    }
}

macro_rules! table {
    ($($constant:ident $name:literal $penalty:ident $asks:literal;)*) => {
        $(pub const $constant: Requirement =
            Requirement { name: $name, penalty: Penalty::$penalty, asks: $asks };)*
        pub const ALL: &[Requirement] = &[$($constant),*];
    };
}

table! {
    SECOND_CALL "second-call" Half "a method is right on a second call too";

    PACKAGE "package" Half "the package stays as the course gave it";
    PUBLIC "public" Half "what the course made public stays public";
    NO_RECURSION "no-recursion" Half "the method uses no recursion";
    MAIN "main" Twentieth "the class keeps the course's main";
    FOLDER "folder" Review "the files stay in the package's folder";

    SILENT "silent" Half "the method prints nothing";
    JAVAC_LINE "javac-line" Half "the course's javac line compiles it with its tests";
    RATING "rating" Twentieth "difficultyRating() returns 1.0 to 5.0";
    HOURS "hours" Twentieth "hoursSpent() returns more than 0";
    ONE_FILE "one-file" Twentieth "it needs no second file";
    LINEAR "linear" Review "its time is linear, so it neither sorts nor keeps a tree";

    CHESSBOARD "chessboard" Half "Chessboard.hpp has the class Chessboard";
    RECURSION "recursion" Half "placeQueens is recursive, and places the queens";
    CONSTRUCTORS "constructors" Twentieth "one constructor makes a board of 8, and one of a given size";
    PRIVATE "private" Twentieth "placeQueens is private";
    DO_EIGHT_QUEENS "do-eight-queens" Twentieth "a public doEightQueens calls placeQueens, and the program calls it";
    BLANKS "blanks" Twentieth "a blank square is shown as X";
    COMMENT "comment" Twentieth "each file has a comment on top";
    SIZES "sizes" Twentieth "it takes no size below 4 or above 12";
    WORD "word" Twentieth "it copes with a reply that is no number";
    END_OF_INPUT "end-of-input" Twentieth "it copes with the end of its input";
    VISUAL_STUDIO "visual-studio" Twentieth "it needs nothing that Visual Studio 2017 lacks";
    METHODS "methods" Review "the class has methods to get and set a square, to get the size and to display the board";
    DYNAMIC_ARRAY "dynamic-array" Review "the board is a dynamic char array that starts as spaces";
    TWO_FILES "two-files" Review "it needs only Chessboard.hpp and Project2.cpp";
    DIALOGUE "dialogue" Review "it asks for the size, and then shows a board";
    STYLE "style" Review "it follows the course's style guide and the textbook's pseudocode";

    TABLE "table" Review "it compares a greedy count with a table of dynamic programming";
    COMPARE "compare" Twentieth "Assignment.compare returns -1, 0 or 1";
    RETURN_TYPE "return-type" Twentieth "the method returns the type that the assignment names";
    TEMPLATE_ONLY "template-only" Review "it needs no file but the course's template";
}

impl Requirement {
    pub fn named(name: &str) -> Option<Self> {
        ALL.iter().copied().find(|requirement| requirement.name == name)
    }

    pub fn broken(self, message: impl Into<String>) -> Checked {
        Checked { requirement: self, status: Status::Broken, message: message.into() }
    }

    pub fn for_review(self, message: impl Into<String>) -> Checked {
        Checked { requirement: self, status: Status::Doubtful, message: message.into() }
    }

    pub fn unchecked(self, reason: &str) -> Checked {
        let message = format!("not checked, as {reason}: {}", self.asks);
        Checked { requirement: self, status: Status::Unchecked, message }
    }
}

/// What is known of one requirement, the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Broken,
    /// Something in this solution needs a person's look.
    Doubtful,
    /// No test could tell.
    Unchecked,
    Met,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Broken => "broken",
            Self::Doubtful | Self::Unchecked => "review",
            Self::Met => "met",
        }
    }
}

/// A requirement, and what a solution does about it.
#[derive(Clone, Debug)]
pub struct Checked {
    pub requirement: Requirement,
    pub status: Status,
    pub message: String,
}
