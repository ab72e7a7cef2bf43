//! Stores one bit for each of a set of keys, in little more than a bit each, by not storing the keys.
//!
//! A key's hash picks some of 128 neighbouring bits in an array, and its own bit is their parity. The array is found
//! by solving all those equations together, which is quick since each reaches only so far (Dillinger and Walzer,
//! "Ribbon filter", 2021). A key outside the set gets an arbitrary bit.

const WINDOW_BYTES: usize = size_of::<u128>();

/// The bit of a hash, in an array that [`solve`] made; `None` if the array is too short to be one.
pub(super) fn bit(array: &[u8], hash: u64) -> Option<bool> {
    let (first_byte, picked) = equation(hash, array.len())?;
    let window = u128::from_le_bytes(*array[first_byte..].first_chunk()?);
    Some((window & picked).count_ones() % 2 == 1)
}

/// The shortest array found that gives each hash its bit. No hash may be there twice with different bits.
pub(super) fn solve(bits: &[(u64, bool)]) -> Vec<u8> {
    // The length is part of every equation, so each length is a fresh try.
    let least = bits.len().div_ceil(8).max(WINDOW_BYTES);
    (least..4 * least).find_map(|bytes| solve_in(bytes, bits)).expect("with so much room, only a clash of hashes fails")
}

/// Gaussian elimination, with one equation kept for each bit that can come first in one.
fn solve_in(bytes: usize, bits: &[(u64, bool)]) -> Option<Vec<u8>> {
    let mut kept = vec![(0, false); 8 * bytes];
    for &(hash, mut bit) in bits {
        let (first_byte, mut picked) = equation(hash, bytes)?;
        let mut first = 8 * first_byte;
        while picked != 0 {
            first += picked.trailing_zeros() as usize;
            picked >>= picked.trailing_zeros();
            if kept[first].0 == 0 {
                kept[first] = (picked, bit);
            }
            picked ^= kept[first].0;
            bit ^= kept[first].1;
        }
        if bit {
            return None;
        }
    }
    let mut array = vec![0; bytes];
    let mut window = 0_u128;
    for (index, &(picked, bit)) in kept.iter().enumerate().rev() {
        window <<= 1;
        window |= u128::from(bit ^ ((window & picked).count_ones() % 2 == 1));
        array[index / 8] |= (window as u8 & 1) << (index % 8);
    }
    Some(array)
}

/// The byte at which a hash's window starts, and the bits that it picks there.
fn equation(hash: u64, bytes: usize) -> Option<(usize, u128)> {
    let place = mix(hash.wrapping_add(bytes as u64));
    let (low, high) = (mix(place), mix(!place));
    // Few windows would cover the array's ends, so those that would stick out a little are pushed back in.
    const OVERHANG: usize = WINDOW_BYTES / 4;
    let last = bytes.checked_sub(WINDOW_BYTES)?;
    let first_byte = scaled(place, last + 1 + 2 * OVERHANG).saturating_sub(OVERHANG).min(last);
    Some((first_byte, (u128::from(high) << 64) | u128::from(low)))
}

/// A hash as a number below `bound`.
pub(super) const fn scaled(hash: u64, bound: usize) -> usize {
    (((hash >> 32) * bound as u64) >> 32) as usize
}

/// SplitMix64's one-to-one mixing function. It is part of the format.
pub(super) const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_bit_comes_back_from_an_array_that_is_hardly_longer() {
        for count in [0, 1, 130, 1000, 5000] {
            let bits: Vec<_> = (0..count).map(|n| (mix(n), mix(!n).is_multiple_of(2))).collect();
            let array = solve(&bits);
            assert!(bits.iter().all(|&(hash, expected)| bit(&array, hash) == Some(expected)));
            assert!(array.len() <= WINDOW_BYTES + bits.len() * 102 / 800, "{count}: {}", array.len());
        }
    }
}
