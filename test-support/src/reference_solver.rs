//! Random puzzles with any number of pots, and reference solvers that share no code with the
//! product.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use fastrand::Rng;
use pots_search::{Goal, Puzzle};

pub type Levels = Vec<u64>;

#[derive(Clone, Debug)]
pub struct ReferencePuzzle {
    pub capacities: Levels,
    pub start: Levels,
    pub goal: Goal,
    pub pour_only: bool,
}

impl ReferencePuzzle {
    /// Returns a puzzle with few states. Some pour-only puzzles have huge pots, to test wide state
    /// words.
    pub fn random(rng: &mut Rng) -> Self {
        let pot_count = rng.usize(1..=6);
        let scale = rng.choice([1, 1, 6, 1 << 56]).unwrap();
        let max_capacity = [40, 40, 12, 5, 3, 2][pot_count - 1];
        let mut capacities = Vec::from_iter((0..pot_count).map(|_| rng.u64(0..=max_capacity)));
        let is_empty = rng.bool();
        let mut start = vec![0; pot_count];
        if !is_empty {
            start = capacities.iter().map(|&capacity| rng.u64(..=capacity)).collect();
        }
        let random_amount =
            |rng: &mut Rng, max: u64| rng.u64(..=max + 1) * scale + u64::from(rng.u8(..20) == 0);
        let goal = if rng.bool() {
            Goal::Any(random_amount(rng, max_capacity))
        } else {
            let level = |&capacity| (rng.u8(..3) > 0).then(|| random_amount(rng, capacity));
            Goal::Levels(capacities.iter().map(level).collect())
        };
        for litres in capacities.iter_mut().chain(&mut start) {
            *litres *= scale;
        }
        let pour_only = !is_empty && rng.bool();
        if pour_only && scale == 1 && pot_count < 5 {
            for capacity in capacities.iter_mut().take(2) {
                *capacity += rng.choice([0, 1 << 20, 1 << 50]).unwrap();
            }
        }
        Self { capacities, start, goal, pour_only }
    }

    pub fn to_puzzle(&self) -> Puzzle {
        let puzzle = Puzzle::new(self.capacities.clone(), self.start.clone(), self.goal.clone());
        puzzle.unwrap().pour_only(self.pour_only)
    }

    pub fn is_goal(&self, levels: &Levels) -> bool {
        match &self.goal {
            Goal::Any(litres) => levels.contains(litres),
            Goal::Levels(targets) => {
                (0..targets.len()).all(|i| targets[i].is_none() || targets[i] == Some(levels[i]))
            }
        }
    }

    /// Returns each operation's text, moved volume and resulting levels, in tie-breaking order.
    pub fn list_successors(&self, levels: &Levels) -> Vec<(String, u64, Levels)> {
        let pots = 0..levels.len();
        let with_levels = |changes: &[(usize, u64)]| {
            let mut after = levels.clone();
            changes.iter().for_each(|&(pot, level)| after[pot] = level);
            after
        };
        let mut successors = Vec::new();
        for i in pots.clone().filter(|_| !self.pour_only) {
            let capacity = self.capacities[i];
            successors.push((
                format!("FILL({})", i + 1),
                capacity - levels[i],
                with_levels(&[(i, capacity)]),
            ));
        }
        for i in pots.clone().filter(|_| !self.pour_only) {
            successors.push((format!("DROP({})", i + 1), levels[i], with_levels(&[(i, 0)])));
        }
        for (i, j) in pots.clone().flat_map(|i| pots.clone().map(move |j| (i, j))) {
            let litres = levels[i].min(self.capacities[j] - levels[j]);
            if i != j {
                let after = with_levels(&[(i, levels[i] - litres), (j, levels[j] + litres)]);
                successors.push((format!("POUR({},{})", i + 1, j + 1), litres, after));
            }
        }
        successors
    }

    /// Returns every reachable state with its reference plan, in BFS order.
    pub fn find_shortest_plans(&self) -> Vec<(Levels, Vec<String>)> {
        let mut plans = Vec::new();
        let mut visited = BTreeSet::from([self.start.clone()]);
        let mut queue = VecDeque::from([(self.start.clone(), Vec::new())]);
        while let Some((levels, plan)) = queue.pop_front() {
            for (op, _, after) in self.list_successors(&levels) {
                if visited.insert(after.clone()) {
                    queue.push_back((after, [&plan[..], &[op]].concat()));
                }
            }
            plans.push((levels, plan));
        }
        plans
    }

    /// Returns the minimum (litres, steps) of each reachable state, by Bellman-Ford relaxation.
    pub fn find_least_costs(&self) -> BTreeMap<Levels, (u128, u32)> {
        let mut costs = BTreeMap::from([(self.start.clone(), (0, 0))]);
        let mut changed = VecDeque::from([self.start.clone()]);
        while let Some(levels) = changed.pop_front() {
            let (litres, steps) = costs[&levels];
            for (_, moved, after) in self.list_successors(&levels) {
                let cost = (litres + u128::from(moved), steps + 1);
                if costs.get(&after).is_none_or(|&known_cost| cost < known_cost) {
                    costs.insert(after.clone(), cost);
                    changed.push_back(after);
                }
            }
        }
        costs
    }
}
