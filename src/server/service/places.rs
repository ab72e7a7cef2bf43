//! Counting what each client holds at once.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, PoisonError};

use super::access::Client;

#[derive(Default, Clone)]
pub(super) struct Places(Arc<Mutex<HashMap<Client, usize>>>);

/// One of a client's places, which is given up when this is dropped.
pub(crate) struct Place {
    places: Places,
    client: Client,
    /// How many the client held with this one, when it was taken.
    pub(crate) number: usize,
}

impl Places {
    pub(super) fn take(&self, client: Client) -> Place {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let number = *held.entry(client).and_modify(|count| *count += 1).or_insert(1);
        Place { places: self.clone(), client, number }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        match self.places.0.lock().unwrap_or_else(PoisonError::into_inner).entry(self.client) {
            Entry::Occupied(count) if *count.get() == 1 => _ = count.remove(),
            entry => _ = entry.and_modify(|count| *count -= 1),
        }
    }
}
