//! A file of puzzles: the word `4rowpuz1`, a CRC-32 of the rest, and a record of 18 bytes for each.
//!
//! A puzzle's id is its place in the file, so a later file may only add to the end.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::{Date, Puzzle, Theme};
use crate::engine::rules::{Column, Game};

const MAGIC: &[u8; 8] = b"4rowpuz1";
const HEADER: usize = MAGIC.len() + size_of::<u32>();

/// The puzzles that the days go through, which no later file changes. Their lengths run from 2 to 8 over and over.
const DAILY: usize = 10_500;

/// The Monday that has the first puzzle, 28 December 2026. So Mondays have a win in 2, and Sundays a win in 8.
const FIRST_DAY: Date = Date { days: 20_815 };

/// Puzzles, by id, by date or at random. [`Engine::puzzles`](crate::Engine::puzzles) has the built-in ones.
#[derive(Clone)]
pub struct Collection(Arc<Cow<'static, [u8]>>);

/// Bytes that are not a usable file of puzzles.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollectionError {
    /// They are some other kind of file.
    #[error("this is not a file of puzzles")]
    NotPuzzles,
    /// They were cut short or changed.
    #[error("the file of puzzles is damaged")]
    Damaged,
}

impl Collection {
    /// Reads a file that `fourinarow puzzles mine` wrote, such as `book/7x6.puzzles`.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, CollectionError> {
        let bytes = bytes.into();
        let (checksum, body) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(CollectionError::NotPuzzles)?;
        let (records, rest) = body.as_chunks();
        let is_whole =
            u32::from_le_bytes(*checksum) == const_crc32::crc32(body) && rest.is_empty() && !records.is_empty();
        let is_sound = is_whole && records.iter().all(|&record| Record(record).puzzle(0).is_some());
        is_sound.then(|| Self(Arc::new(bytes))).ok_or(CollectionError::Damaged)
    }

    #[cfg(feature = "books")]
    pub(crate) fn built_in() -> Option<Self> {
        Some(Self(Arc::new(Cow::Borrowed(include_bytes!("../../../book/7x6.puzzles")))))
    }

    #[cfg(not(feature = "books"))]
    pub(crate) const fn built_in() -> Option<Self> {
        None
    }

    /// The file that holds these puzzles, in this order.
    pub(crate) fn write(puzzles: &[Puzzle]) -> Vec<u8> {
        let body: Vec<_> = puzzles.iter().flat_map(|puzzle| Record::of(puzzle).0).collect();
        [MAGIC, &const_crc32::crc32(&body).to_le_bytes()[..], &body].concat()
    }

    /// The puzzle with this id.
    pub fn get(&self, id: u32) -> Option<Puzzle> {
        Record(*self.records().get(id.checked_sub(1)? as usize)?).puzzle(id)
    }

    /// Every puzzle, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = Puzzle> {
        (1..).map_while(|id| self.get(id))
    }

    /// A day's puzzle, which never changes. None comes twice within 28 years, and they grow longer through each week.
    pub fn daily(&self, date: Date) -> Puzzle {
        let index = (date.days - FIRST_DAY.days).rem_euclid(self.records().len().min(DAILY) as i64);
        self.get(index as u32 + 1).expect("every record is sound")
    }

    /// The seed's pick among the puzzles of a length and a theme, if any has both. A larger file may give another.
    pub fn random(&self, seed: u32, win_in: Option<usize>, theme: Option<Theme>) -> Option<Puzzle> {
        let fits = |record: Record| {
            win_in.is_none_or(|it| it == record.win_in()) && theme.is_none_or(|it| record.themes() & it.bit() != 0)
        };
        let mut ids = (1..).zip(self.records()).filter(|&(_, &record)| fits(Record(record))).map(|(id, _)| id);
        let mut key = [0; 32];
        key[..4].copy_from_slice(&seed.to_le_bytes());
        let drawn = (ChaCha8Rng::from_seed(key).next_u32() as usize).checked_rem(ids.clone().count())?;
        self.get(ids.nth(drawn)?)
    }

    fn records(&self) -> &[[u8; Record::BYTES]] {
        self.0[HEADER..].as_chunks().0
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Collection of {} puzzles", self.records().len())
    }
}

/// The length of the solution in plies, the bits of the themes, and then the columns of the game and of the solution:
/// three bits each, from the low end of a little-endian integer.
#[derive(Clone, Copy)]
struct Record([u8; Self::BYTES]);

impl Record {
    const BYTES: usize = 2 + size_of::<u128>();

    fn of(puzzle: &Puzzle) -> Self {
        let columns = puzzle.game.moves().iter().chain(&puzzle.solution);
        let packed = columns.rev().fold(0, |packed, column| (packed << 3) | column.number() as u128);
        let mut bytes = [0; Self::BYTES];
        bytes[..2].copy_from_slice(&[puzzle.solution.len() as u8, puzzle.themes().into_iter().map(Theme::bit).sum()]);
        bytes[2..].copy_from_slice(&packed.to_le_bytes());
        Self(bytes)
    }

    fn win_in(self) -> usize {
        usize::from(self.0[0]).div_ceil(2)
    }

    const fn themes(self) -> u8 {
        self.0[1]
    }

    /// `None` unless the moves are legal, and the side to move wins with the last.
    fn puzzle(self, id: u32) -> Option<Puzzle> {
        let [plies, _, packed @ ..] = self.0;
        let shifted = std::iter::successors(Some(u128::from_le_bytes(packed)), |packed| Some(packed >> 3));
        let mut moves: Vec<_> = shifted.map_while(|packed| Column::new(packed as usize & 7)).collect();
        let solution = moves.split_off(moves.len().checked_sub(plies.into())?);
        let mut game = Game::default();
        moves.into_iter().try_for_each(|column| game.play(column)).ok()?;
        let end = solution.iter().try_fold(*game.position(), |position, &column| position.after(column)).ok()?;
        (plies % 2 == 1 && end.winning_cells().next().is_some()).then_some(Puzzle { id, game, solution })
    }
}
