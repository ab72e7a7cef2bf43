//! Each handler reads its request, calls the service and writes the reply. Its doc comment goes into the spec.

pub(super) mod health;
pub(super) mod records;
