//! Which methods of compiled classes call which, to find recursion however shallow it is on any input.
//!
//! Only calls whose target is certain are followed, so a cycle that is found is real. Recursion
//! through an interface of the JDK's is left to the deep trees among the tests.

use std::collections::{HashMap, HashSet};

use cafebabe::attributes::AttributeData;
use cafebabe::bytecode::Opcode;
use cafebabe::constant_pool::{BootstrapArgument, NameAndType};
use cafebabe::{ClassFile, MethodInfo};

/// A method, by its class, its name and its descriptor.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Method {
    pub class: String,
    pub name: String,
    descriptor: String,
}

struct Call {
    target: Method,
    /// Whether a subclass may override the target.
    is_virtual: bool,
}

/// The calls in an answer's classes.
#[derive(Default)]
pub struct Calls {
    /// The class of the object under test, which settles its overrides.
    tested: String,
    superclasses: HashMap<String, String>,
    calls: HashMap<Method, Vec<Call>>,
    parameters: HashMap<Method, usize>,
}

impl Calls {
    pub fn new(files: &[ClassFile], tested: &str) -> Self {
        let mut calls = Self { tested: tested.into(), ..Self::default() };
        files.iter().for_each(|file| calls.add(file));
        calls
    }

    /// The names along a chain of calls that comes back to one of them, from the method of this `name`.
    pub fn cycle_from(&self, name: &str, parameters: usize) -> Option<Vec<String>> {
        let start = self
            .named(name)
            .filter(|&method| self.parameters[method] == parameters)
            .min_by_key(|method| &method.descriptor)?;
        let mut chain = vec![self.declared(start, &self.tested)?];
        let has_cycle = self.extend_to_cycle(&mut chain, &mut HashSet::new(), &self.tested);
        has_cycle.then(|| chain.into_iter().map(|method| method.name).collect())
    }

    /// All that the methods of this `name` call, directly or not, with the JDK's methods.
    pub fn reached_from(&self, name: &str) -> Vec<Method> {
        let mut waiting: Vec<Method> = self.named(name).cloned().collect();
        let mut reached = HashSet::new();
        while let Some(caller) = waiting.pop() {
            for Call { target, .. } in self.calls.get(&caller).into_iter().flatten() {
                let called = self.declared(target, &target.class).unwrap_or_else(|| target.clone());
                waiting.extend(reached.insert(called.clone()).then_some(called));
            }
        }
        let mut reached = Vec::from_iter(reached);
        reached.sort_by(|first, second| {
            (&first.class, &first.name).cmp(&(&second.class, &second.name))
        });
        reached
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Method> {
        let is_own =
            |method: &Method| self.lineage(&self.tested).any(|class| class == method.class);
        self.calls.keys().filter(move |method| method.name == name && is_own(method))
    }

    fn add(&mut self, file: &ClassFile) {
        let class = file.this_class.to_string();
        self.superclasses
            .extend(file.super_class.iter().map(|above| (class.clone(), above.to_string())));
        for method in &file.methods {
            let name = Method {
                class: class.clone(),
                name: method.name.to_string(),
                descriptor: method.descriptor.to_string(),
            };
            self.parameters.insert(name.clone(), method.descriptor.parameters.len());
            self.calls.insert(name, calls_of(method, file));
        }
    }

    /// The `class` and those above it.
    pub fn lineage<'a>(&'a self, class: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(class), |class| {
            self.superclasses.get(*class).map(String::as_str)
        })
    }

    /// The method that `class` has, or inherits, under the name of `method`.
    fn declared(&self, method: &Method, class: &str) -> Option<Method> {
        self.lineage(class)
            .map(|class| Method { class: class.into(), ..method.clone() })
            .find(|found| self.calls.contains_key(found))
    }

    /// Searches depth first. The object under test is a `tested`, which settles its overrides.
    fn extend_to_cycle(
        &self,
        chain: &mut Vec<Method>,
        cleared: &mut HashSet<Method>,
        tested: &str,
    ) -> bool {
        const DEEPEST: usize = 500;
        let caller = chain[chain.len() - 1].clone();
        for call in self.calls[&caller].iter().filter(|_| chain.len() < DEEPEST).collect::<Vec<_>>()
        {
            let is_on_tested =
                call.is_virtual && self.lineage(tested).any(|class| class == call.target.class);
            let target =
                self.declared(&call.target, if is_on_tested { tested } else { &call.target.class });
            let Some(target) = target.filter(|target| !cleared.contains(target)) else { continue };
            let closes = chain.contains(&target);
            chain.push(target);
            if closes || self.extend_to_cycle(chain, cleared, tested) {
                return true;
            }
            chain.pop();
        }
        cleared.insert(caller);
        false
    }
}

/// The methods that `method` calls, or hands on as a lambda or a `Runnable`.
fn calls_of(method: &MethodInfo, file: &ClassFile) -> Vec<Call> {
    let call = |class: &str, member: &NameAndType, is_virtual| {
        let target = Method {
            class: class.into(),
            name: member.name.to_string(),
            descriptor: member.descriptor.to_string(),
        };
        Call { target, is_virtual }
    };
    let lambda = |index: u16| {
        let entry = file.attributes.iter().find_map(|attribute| match &attribute.data {
            AttributeData::BootstrapMethods(entries) => entries.get(usize::from(index)),
            _ => None,
        });
        entry?.arguments.iter().find_map(|argument| match argument {
            BootstrapArgument::MethodHandle(handle) => {
                Some(call(&handle.class_name, &handle.member_ref, false))
            }
            _ => None,
        })
    };
    let code = method.attributes.iter().find_map(|attribute| match &attribute.data {
        AttributeData::Code(code) => code.bytecode.as_ref(),
        _ => None,
    });
    let call_of = |(_, opcode): &(usize, Opcode)| match opcode {
        Opcode::Invokevirtual(member) => {
            Some(call(&member.class_name, &member.name_and_type, true))
        }
        Opcode::Invokespecial(member) | Opcode::Invokestatic(member) => {
            Some(call(&member.class_name, &member.name_and_type, false))
        }
        // A task that is made is there to be run, by a thread that this does not see.
        Opcode::New(class) => {
            let run = NameAndType { name: "run".into(), descriptor: "()V".into() };
            Some(call(class, &run, false))
        }
        Opcode::Invokedynamic(site) => lambda(site.attr_index),
        _ => None,
    };
    code.into_iter().flat_map(|code| &code.opcodes).filter_map(call_of).collect()
}
