//! Proving with no search that the attacker cannot win in time.
//!
//! The defender answers each disc directly on top of it, and where it cannot, plays any spare cell. So the attacker
//! gets a cell only if it is playable now, or the defender holds the one below. That alone stops every line that lies
//! directly over one that the defender could still make, since the lower is finished first.
//!
//! ```text
//! . . . . .
//! a a a a .     A, D  the attacker's and the defender's discs
//! D . . D A     a     never all the attacker's
//! ```
//!
//! Each other line needs a claim: a cell that the defender gets by never playing under it. The cells from under a claim
//! to the top are then its reserve, and no longer spare. The claims hold until the spare cells run out, and if few
//! enough cells are left by then, the attacker's win comes too late.
//!
//! ```text
//! . . c . .     c  claimed, and so is every second cell above it
//! . . r . .     r  the rest of the reserve
//! . . c . .     ?  loose: if the attacker takes it, the answer on top would give up the claim
//! . . r . .
//! . . ? . .
//! A . D A .
//! ```
//!
//! A line through two playable cells needs no claim if they are paired: when the attacker takes one, the defender takes
//! the other. Both are then loose too.
//!
//! Victor Allis's rules of claimeven, baseinverse and before ("A Knowledge-based Approach of Connect-Four", 1988) are
//! the cases in which the spare cells never run out.

mod deadline;
mod plan;
mod sieve;
#[cfg(test)]
mod tests;
mod zugzwang;

pub(super) use self::deadline::Deadline;
pub(super) use self::plan::holds;
pub(super) use self::sieve::{Sifted, sift};
pub(super) use self::zugzwang::floor;
