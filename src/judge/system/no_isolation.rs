//! Systems other than Linux, on which a stranger's code is not isolated.

use std::path::PathBuf;
use std::process::Command;

use super::child::Restrictions;
use super::usage::Needs;
use crate::filter::{Error, Result};

pub enum Isolation {}

impl Isolation {
    pub fn new(_secrets: Vec<PathBuf>, _has_secret_arguments: bool) -> Result<Self> {
        Err(Error::Usage(
            "only Linux can isolate a solution; give --trust to run it with your own rights".into(),
        ))
    }

    pub fn confine(&self, _: &mut Command, _: &Needs) -> Result<Restrictions> {
        match *self {}
    }

    pub fn allows_files(&self) -> bool {
        match *self {}
    }
}
