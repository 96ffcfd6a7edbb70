//! Benchmarks the library against baselines and lower bounds. Each time is for one pass over a
//! list.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot run should stop")]

mod baselines;

use std::cell::RefCell;
use std::fmt::Write;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, SamplingMode, Throughput};
use fastrand::Rng;
use pots_lookup::{Goal, Op, Plan, Pot, Step, Table, solve};

use baselines::{Bfs, solve_by_gcd, solve_by_simulation};

/// A, B and C. A puzzle list uses a narrower type if possible, so that loading is faster than a
/// query.
type Numbers = [u32; 3];

trait Litres: Copy + Into<u32> {}
impl<T: Copy + Into<u32>> Litres for T {}

fn list_table_puzzles() -> Vec<[u8; 3]> {
    let pairs = (1..=100).flat_map(|a| (1..=100).map(move |b| (a, b)));
    let mut all: Vec<_> = pairs.flat_map(|(a, b)| (1..=a.max(b)).map(move |c| [a, b, c])).collect();
    Rng::with_seed(3414).shuffle(&mut all);
    all
}

fn list_large_puzzles(count: usize, max: u32) -> Vec<Numbers> {
    let mut rng = Rng::with_seed(3414);
    let puzzle = |_| {
        let (a, b) = (rng.u32(101..=max), rng.u32(101..=max));
        [a, b, rng.u32(1..=a.max(b))]
    };
    (0..count).map(puzzle).collect()
}

#[inline(always)]
fn solve_numbers([a, b, c]: Numbers) -> Option<Plan> {
    solve(a.into(), b.into(), c.into())
}

/// A group of solvers that must all produce the same checksum over the same puzzles.
struct Comparison<'a, T> {
    group: BenchmarkGroup<'a, WallTime>,
    puzzles: &'a [[T; 3]],
    checksum: Option<u64>,
}

impl<'a, T: Litres> Comparison<'a, T> {
    fn new(criterion: &'a mut Criterion, name: &str, puzzles: &'a [[T; 3]]) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        group.sampling_mode(SamplingMode::Flat);
        Self { group, puzzles, checksum: None }
    }

    fn add_solver(&mut self, name: &str, mut solver: impl FnMut(Numbers) -> u64) -> &mut Self {
        let Self { group, puzzles, checksum } = self;
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let total = black_box(*puzzles)
                    .iter()
                    .map(|&puzzle| solver(puzzle.map(T::into)))
                    .fold(0, u64::wrapping_add);
                assert_eq!(total, *checksum.get_or_insert(total), "{name} disagrees");
            });
        });
        self
    }
}

fn bench_queries(criterion: &mut Criterion, table_range: &[[u8; 3]]) {
    let by_lookup = |puzzle| solve_numbers(puzzle).map_or(0, |plan| plan.len() as u64);
    let by_gcd = |[a, b, c]: Numbers| solve_by_gcd(a, b, c).map_or(0, |(len, _)| len);
    let dense_index = |[a, b, c]: Numbers| ((a * 101 + b) * 101 + c) as usize;
    let mut dense = vec![0_u8; 101 * 101 * 101];
    for puzzle in table_range.iter().map(|puzzle| puzzle.map(u32::from)) {
        dense[dense_index(puzzle)] = by_gcd(puzzle) as u8;
    }
    let mut bfs = Bfs::new();

    Comparison::new(criterion, "query", table_range)
        .add_solver("solve", by_lookup)
        .add_solver("dense load", |puzzle| dense[dense_index(puzzle)].into())
        .add_solver("extended gcd", by_gcd)
        .add_solver("both chains", |[a, b, c]| {
            solve_by_simulation(a, b, c).map_or(0, |(len, _)| len)
        })
        .add_solver("plain BFS", |[a, b, c]| {
            baselines::solve_by_plain_bfs(a, b, c).map_or(0, |ops| ops.len() as u64)
        })
        .add_solver("live BFS", |[a, b, c]| {
            bfs.find_shortest([a, b], [0, 0], |x, y| x == c as u8 || y == c as u8)
                .map_or(0, |(len, _)| len)
        });
    Comparison::new(criterion, "query to 10^9", &list_large_puzzles(300_000, 1_000_000_000))
        .add_solver("solve", by_lookup)
        .add_solver("extended gcd", by_gcd);
}

/// Other goals, and hints from levels that vary with the puzzle.
fn bench_goals_and_hints(criterion: &mut Criterion, table_range: &[[u8; 3]]) {
    let puzzle =
        |a: u32, b: u32, goal| pots_lookup::Puzzle::new(a.into(), b.into(), black_box(goal));
    let len = |puzzle: pots_lookup::Puzzle| puzzle.solve().map_or(0, |plan| plan.len() as u64);
    let number = |hint: Option<Op>| hint.map_or(0, |op| op.as_str().bytes().map(u64::from).sum());
    let (mut bfs, sample) = (Bfs::new(), &table_range[..100_000]);

    Comparison::new(criterion, "total", sample)
        .add_solver("solve", |[a, b, c]| len(puzzle(a, b, Goal::Total(c.into()))))
        .add_solver("live BFS", |[a, b, c]| {
            bfs.find_shortest([a, b], [0, 0], |x, y| x + y == c as u8).map_or(0, |(len, _)| len)
        });
    let levels = |[a, b, c]: Numbers| [(b * 7 + c) % (a + 1), (a * 11 + c) % (b + 1)];
    Comparison::new(criterion, "hint", sample)
        .add_solver("hint", |[a, b, c]| {
            number(puzzle(a, b, Goal::Either(c.into())).hint(levels([a, b, c]).map(u64::from)))
        })
        .add_solver("live BFS", |[a, b, c]| {
            let found =
                bfs.find_shortest([a, b], levels([a, b, c]), |x, y| x == c as u8 || y == c as u8);
            number(found.and_then(|(_, first)| first))
        });

    let mut rng = Rng::with_seed(3414);
    let huge = Vec::from_iter((0..10_000).map(|_| {
        let [a, b] = [(); 2].map(|()| rng.u64(1 << 63..));
        (
            pots_lookup::Puzzle::new(a, b, Goal::In(Pot::One, rng.u64(..a))),
            [rng.u64(..a), rng.u64(..b)],
        )
    }));
    let sum = |solver: &dyn Fn(pots_lookup::Puzzle, [u64; 2]) -> u64| {
        huge.iter().fold(0, |sum, &(puzzle, levels)| sum ^ solver(puzzle, levels))
    };
    criterion
        .benchmark_group("64 bits")
        .throughput(Throughput::Elements(huge.len() as u64))
        .bench_function("solve", |b| b.iter(|| sum(&|puzzle, _| len(puzzle))))
        .bench_function("hint", |b| b.iter(|| sum(&|puzzle, levels| number(puzzle.hint(levels)))));
}

/// The optimal step count for two 64-bit pots from any state, through `pots-search`.
fn bench_two_pot_search(criterion: &mut Criterion) {
    let mut rng = Rng::with_seed(3414);
    let puzzles = Vec::from_iter((0..10_000).map(|_| {
        let [a, b] = [(); 2].map(|()| rng.u64(1 << 63..));
        let goal = pots_search::Goal::Levels(vec![Some(rng.u64(..a)), None]);
        pots_search::Puzzle::new(vec![a, b], vec![rng.u64(..a), rng.u64(..b)], goal).unwrap()
    }));
    let count = |puzzle| pots_search::Search::new(puzzle).count().unwrap().unwrap_or(0);
    criterion
        .benchmark_group("search, 64 bits")
        .throughput(Throughput::Elements(puzzles.len() as u64))
        .bench_function("count", |b| b.iter(|| puzzles.iter().map(count).sum::<u128>()));
}

fn bench_one_amount(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("one amount");
    for (capacities, litres) in [([6, 10, 15], 7), ([9973, 7919, 5003], 4321)] {
        let goal = pots_search::Goal::Any(litres);
        let puzzle = pots_search::Puzzle::new(capacities.to_vec(), vec![0; 3], goal).unwrap();
        let search = || pots_search::Search::new(black_box(&puzzle));
        group.bench_function(format!("count {capacities:?}"), |b| b.iter(|| search().count()));
        group.bench_function(format!("solve {capacities:?}"), |b| b.iter(|| search().solve()));
    }
}

/// Forces the compiler to produce `item`, and counts it.
#[inline(always)]
fn consume_item<T>(count: &mut u64, item: T) {
    black_box(item);
    *count += 1;
}

#[inline(always)]
fn iterate_plan<I: Iterator>(puzzle: Numbers, items: impl Fn(&Plan) -> I) -> u64 {
    let mut count = 0;
    if let Some(plan) = solve_numbers(puzzle) {
        for item in items(&plan) {
            consume_item(&mut count, item);
        }
    }
    count
}

#[inline(always)]
fn simulate_plan<T>([a, b, c]: Numbers, item: impl Fn(Step) -> T) -> u64 {
    let mut count = 0;
    if let Some(answer) = solve_by_gcd(a, b, c) {
        baselines::simulate_chain(a, b, answer, |step| consume_item(&mut count, item(step)));
    }
    count
}

fn bench_iteration(criterion: &mut Criterion, suffix: &str, puzzles: &[[impl Litres; 3]]) {
    Comparison::new(criterion, &format!("ops{suffix}"), puzzles)
        .add_solver("ops", |puzzle| iterate_plan(puzzle, Plan::ops))
        .add_solver("gcd and simulation", |puzzle| simulate_plan(puzzle, |step| step.op));
    Comparison::new(criterion, &format!("steps{suffix}"), puzzles)
        .add_solver("steps", |puzzle| iterate_plan(puzzle, Plan::steps))
        .add_solver("gcd and simulation", |puzzle| simulate_plan(puzzle, |step| step));
    Comparison::new(criterion, &format!("last step{suffix}"), puzzles)
        .add_solver("step", |puzzle| {
            solve_numbers(puzzle)
                .and_then(|plan| plan.step(plan.len() - 1))
                .map_or(0, |step| step.levels[0])
        })
        .add_solver("gcd and simulation", |[a, b, c]| {
            let mut level = 0;
            if let Some(answer) = solve_by_gcd(a, b, c) {
                baselines::simulate_chain(a, b, answer, |step| level = step.levels[0]);
            }
            level
        });
}

fn bench_text(criterion: &mut Criterion, name: &str, puzzles: &[[impl Litres; 3]]) {
    let text_len = |puzzle| solve_numbers(puzzle).map_or(0, |plan| plan.to_string().len());
    let lengths: Vec<usize> =
        puzzles.iter().map(|puzzle| text_len(puzzle.map(Into::into))).collect();
    let source_text = vec![b'x'; *lengths.iter().max().unwrap()];
    let mut output = vec![0; source_text.len() + 144];
    let mut lengths = lengths.iter().cycle();
    let (mut string, mut bytes, buffer) = (String::new(), Vec::new(), RefCell::default());

    Comparison::new(criterion, name, puzzles)
        .add_solver("Display", |puzzle| {
            string.clear();
            if let Some(plan) = solve_numbers(puzzle) {
                write!(string, "{plan}").unwrap();
            }
            black_box(&string).len() as u64
        })
        .add_solver("write_text", |puzzle| {
            bytes.clear();
            if let Some(plan) = solve_numbers(puzzle) {
                plan.write_text(|piece| std::io::Write::write_all(&mut bytes, piece)).unwrap();
            }
            black_box(&bytes).len() as u64
        })
        .add_solver("copy_ops_text", |puzzle| {
            solve_numbers(puzzle).map_or(0, |plan| {
                let mut digits = itoa::Buffer::new();
                let count = digits.format(plan.len());
                let (start, rest) = output.split_at_mut(count.len());
                start.copy_from_slice(count.as_bytes());
                (count.len() + plan.copy_ops_text(black_box(rest)).unwrap()) as u64
            })
        })
        .add_solver("gcd and simulation, by Display", |[a, b, c]| {
            string.clear();
            if let Some(answer) = solve_by_gcd(a, b, c) {
                write!(string, "{}", baselines::PlanText { a, b, answer, buffer: &buffer })
                    .unwrap();
            }
            black_box(&string).len() as u64
        })
        .add_solver("gcd and simulation, direct", |[a, b, c]| {
            string.clear();
            if let Some(answer) = solve_by_gcd(a, b, c) {
                baselines::write_text(a, b, answer, &mut string);
            }
            black_box(&string).len() as u64
        })
        .add_solver("memcpy", |_| {
            bytes.clear();
            bytes.extend_from_slice(&source_text[..*lengths.next().unwrap()]);
            black_box(&bytes).len() as u64
        });
}

fn bench_table_loading(criterion: &mut Criterion) {
    let file = include_bytes!("../data/pots.bin").as_slice();
    let mut copy = file.to_vec();
    criterion
        .benchmark_group("open")
        .bench_function("from_bytes", |b| b.iter(|| Table::from_bytes(black_box(file)).unwrap()))
        .bench_function("memcpy", |b| b.iter(|| black_box(&mut copy).copy_from_slice(file)));
}

fn main() {
    let criterion = &mut Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let (table_range, large_puzzles) = (list_table_puzzles(), list_large_puzzles(3_000, 40_000));
    bench_queries(criterion, &table_range);
    bench_goals_and_hints(criterion, &table_range);
    bench_two_pot_search(criterion);
    bench_one_amount(criterion);
    bench_iteration(criterion, "", &table_range);
    bench_text(criterion, "text", &table_range);
    bench_iteration(criterion, " to 40,000", &large_puzzles);
    bench_text(criterion, "text to 40,000", &large_puzzles);
    bench_table_loading(criterion);
    criterion.final_summary();
}
