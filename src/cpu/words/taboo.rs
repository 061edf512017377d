//! Words that a computer must never say.

/// Sorted little-endian 32-bit FNV-1a hashes of upper-case words, so that the program spells out
/// none of them.
#[derive(Clone, Copy, Debug)]
pub struct Taboo(pub &'static [u8]);

impl Taboo {
    pub fn contains(self, word: &str) -> bool {
        let fnv1a = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        let hash = word.bytes().fold(0x811c_9dc5, fnv1a);
        self.0.as_chunks().0.binary_search_by_key(&hash, |&it| u32::from_le_bytes(it)).is_ok()
    }
}
