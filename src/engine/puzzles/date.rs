//! Days of the calendar. A date library would weigh more than all of the puzzles' code in the WebAssembly build.

use std::str::FromStr;

use crate::engine::notation::{self, ParseError};

/// A day of the Gregorian calendar.
///
/// ```
/// use fourinarow::puzzles::Date;
///
/// assert_eq!("1970-01-02".parse(), Ok(Date::from_unix_time(86_400)));
/// assert!("2027-02-29".parse::<Date>().is_err());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Date {
    /// Since 1 January 1970.
    pub(super) days: i64,
}

impl Date {
    /// The date, if there is such a day in the years 1 to 9999. Months and days count from 1.
    pub fn new(year: u32, month: u32, day: u32) -> Option<Self> {
        const DAYS_BEFORE_1970: i64 = 719_162;
        let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let lengths = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
        let (earlier, rest) = lengths.split_at_checked(month.checked_sub(1)? as usize)?;
        ((1..=9999).contains(&year) && (1..=*rest.first()?).contains(&day)).then(|| {
            let past = year - 1;
            let days = 365 * past + past / 4 - past / 100 + past / 400 + earlier.iter().sum::<u32>() + day - 1;
            Self { days: i64::from(days) - DAYS_BEFORE_1970 }
        })
    }

    /// The date in UTC, so many seconds after 1970 began.
    pub const fn from_unix_time(seconds: i64) -> Self {
        Self { days: seconds.div_euclid(24 * 60 * 60) }
    }
}

/// Reads `2027-01-31`. Leading zeros may be left out of the month and the day.
impl FromStr for Date {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let read = |text: &str| {
            let (year, rest) = text.split_once('-').filter(|(year, _)| year.len() == 4)?;
            let (month, day) = rest.split_once('-')?;
            Self::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?)
        };
        let refusal =
            || ParseError::new(format!("{} is not a date: write one such as 2027-01-31", notation::quoted(text)));
        read(&notation::plain(text)).ok_or_else(refusal)
    }
}
