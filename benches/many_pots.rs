//! The baseline of `pots search` in `benches/commands.sh`: a BFS over packed states in a fast hash
//! set. Its arguments are the capacities and then the goal levels. It prints only the step count.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hasher};

/// One multiplication, which is much faster than the default hasher.
#[derive(Default)]
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        let word = bytes.first_chunk().copied().map_or(0, u64::from_ne_bytes);
        self.0 = word.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }
}

fn main() {
    let numbers: Vec<u64> = std::env::args().skip(1).flat_map(|word| word.parse()).collect();
    let (capacities, targets) = numbers.split_at(numbers.len() / 2);
    let pots = 0..capacities.len();
    let unit = |pot| capacities[..pot].iter().map(|capacity| capacity + 1).product();
    let units: Vec<u64> = pots.clone().map(unit).collect();
    let goal: u64 = pots.clone().map(|pot| targets[pot] * units[pot]).sum();

    let mut visited = HashSet::<u64, BuildHasherDefault<MultiplyHasher>>::from_iter([0]);
    let mut layer = vec![0];
    let mut levels = vec![0; capacities.len()];
    let mut depth = 0;
    while !layer.is_empty() {
        for state in std::mem::take(&mut layer) {
            if state == goal {
                return println!("{depth}");
            }
            let mut visit = |next| {
                if next != state && visited.insert(next) {
                    layer.push(next);
                }
            };
            for i in pots.clone() {
                levels[i] = state / units[i] % (capacities[i] + 1);
            }
            for i in pots.clone() {
                visit(state + (capacities[i] - levels[i]) * units[i]);
                visit(state - levels[i] * units[i]);
                for j in pots.clone().filter(|&j| j != i) {
                    let moved = levels[i].min(capacities[j] - levels[j]);
                    visit(state - moved * units[i] + moved * units[j]);
                }
            }
        }
        depth += 1;
    }
    println!("impossible");
}
