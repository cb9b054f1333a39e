//! Who takes part in a race.

use hanoi_kit::internal::Statement;

use crate::exec::{Program, Solution};
use crate::options::Bounds;
use crate::trial::{Contestant, Ruling};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It writes constant bytes, and on stderr the nanoseconds that this took.
    Floor,
    Kit,
    Solution,
}

pub struct Entrant {
    pub name: String,
    pub role: Role,
    /// The compiler's version and flags, unless it came ready to run.
    pub toolchain: Option<String>,
    /// Or the verdict that keeps it out of every further heat.
    pub contestant: Result<Contestant, Box<Ruling>>,
}

impl Entrant {
    /// The floor or the kit.
    pub fn yardstick(role: Role, program: Program, statement: &Statement) -> Entrant {
        Entrant {
            name: if role == Role::Floor { "floor" } else { "hanoi-kit" }.into(),
            role,
            toolchain: Some(env!("KIT_TOOLCHAIN").trim_end().into()),
            contestant: Ok(Contestant::new(program, statement)),
        }
    }

    /// Builds a solution.
    pub fn new(solution: &Solution, statement: &Statement, bounds: &Bounds) -> Entrant {
        let prepare = || {
            Ok(match Contestant::build(solution.inspect()?, statement)? {
                Ok(contestant) => Ok(contestant.schooled(bounds)?),
                verdict => verdict,
            })
        };
        let contestant = prepare().unwrap_or_else(|error| Err(Ruling::failure(&error).into()));
        let toolchain = contestant.as_ref().ok().and_then(|ready| ready.program.toolchain());
        Entrant { name: solution.name(), role: Role::Solution, toolchain, contestant }
    }
}
