//! Parses the output of `pots explain --svg`, and compares it with the reference BFS.

use std::collections::BTreeMap;

use pots_test_support::two_pot_solver::{self, Levels};
use roxmltree::{Document, Node};

use crate::get_stdout;
use crate::problems::{meets_goal, run_reference_bfs};

fn list_group_children<'a>(
    picture: &'a Document,
    class: &str,
) -> impl Iterator<Item = Node<'a, 'a>> {
    let group = picture.descendants().find(|node| node.attribute("class") == Some(class));
    group.unwrap().children().filter(Node::is_element)
}

fn find_child<'a>(node: Node<'a, 'a>, name: &str) -> Node<'a, 'a> {
    node.children().find(|child| child.has_tag_name(name)).unwrap()
}

fn get_numeric_attributes<const N: usize>(node: Node, names: [&str; N]) -> [f64; N] {
    names.map(|name| node.attribute(name).unwrap().parse().unwrap())
}

fn assert_picture_matches_bfs(option: &str, [a, b, c, d]: [u64; 4]) {
    let args = format!(
        "{option} {a} {b} {c} {}",
        if option == "--goal both" { d.to_string() } else { String::new() }
    );
    let text = get_stdout(&format!("explain --svg {args}"), "");
    assert!(text.len() < 100_000 && !text.contains("NaN") && !text.contains("inf"), "{args}");
    let (picture, bfs) = (Document::parse(&text).unwrap(), run_reference_bfs(option, a, b));
    for name in ["title", "desc"] {
        assert!(find_child(picture.root_element(), name).text().unwrap().len() > 30);
    }

    // A point's levels are derived from its coordinates alone.
    let points: Vec<_> = list_group_children(&picture, "states")
        .map(|point| get_numeric_attributes(point, ["cx", "cy"]))
        .collect();
    let max_coordinate = |axis: usize| points.iter().map(|point| point[axis]).fold(0.0, f64::max);
    let size = [max_coordinate(0), max_coordinate(1)];
    let levels = |[x, y]: [f64; 2]| -> Levels {
        [x / size[0] * a as f64, (1.0 - y / size[1]) * b as f64].map(|level| level.round() as u64)
    };
    let edges = |class| {
        let ends = list_group_children(&picture, class).map(|stroke| match stroke.attribute("d") {
            Some(curve) => {
                let numbers: Vec<f64> = curve.split(' ').flat_map(str::parse).collect();
                [[numbers[0], numbers[1]], [numbers[4], numbers[5]]]
            }
            None => [["x1", "y1"], ["x2", "y2"]].map(|end| get_numeric_attributes(stroke, end)),
        });
        Vec::from_iter(ends.map(|ends| ends.map(levels)))
    };
    // The other plan has legal steps, ends at the goal, and has the length in the legend.
    let other_plan = if text.contains("the other plan") { edges("faint") } else { Vec::new() };
    if let Some(&[_, end]) = other_plan.last() {
        let mut reached = [0, 0];
        for &[before, after] in &other_plan {
            assert!(
                before == reached
                    && two_pot_solver::list_successors(a, b, before)
                        .iter()
                        .any(|entry| entry.1 == after)
            );
            reached = after;
        }
        assert!(meets_goal(option, [c, d], end), "{args}");
        assert!(text.contains(&format!("the other plan: {} steps", other_plan.len())), "{args}");
    }
    let answer = edges("answer");
    let distance = |state: Levels| {
        let find_in = |plan: &[[Levels; 2]]| {
            plan.iter().position(|entry| entry[1] == state).map(|index| index + 1)
        };
        let drawn = find_in(&answer).or(find_in(&other_plan));
        drawn.unwrap_or_else(|| bfs.find_path_to(|index| index == state).unwrap().len())
    };
    let drawn = BTreeMap::from_iter(list_group_children(&picture, "states").map(|point| {
        (
            levels(get_numeric_attributes(point, ["cx", "cy"])),
            find_child(point, "title").text().unwrap().trim().to_owned(),
        )
    }));
    assert_eq!(drawn.len(), bfs.states.len(), "{args}");
    for &state @ [x, y] in &bfs.states {
        assert!(
            drawn[&state].starts_with(&format!("({x}, {y}): {} step", distance(state))),
            "{args}"
        );
    }

    let path = bfs.find_path_to(|levels| meets_goal(option, [c, d], levels)).unwrap_or_default();
    let mut before = [0, 0];
    let expected = path.iter().map(|&(_, after)| [std::mem::replace(&mut before, after), after]);
    assert!(expected.eq(answer.iter().copied()), "{args}");

    // A badge is directly outside its state, and overlaps no other badge.
    let mut frames: Vec<[f64; 4]> = Vec::new();
    for badge in list_group_children(&picture, "distances") {
        let frame @ [x, y, width, height] =
            get_numeric_attributes(find_child(badge, "rect"), ["x", "y", "width", "height"]);
        let state =
            levels([(x + width / 2.0).clamp(0.0, size[0]), (y + height / 2.0).clamp(0.0, size[1])]);
        assert_eq!(
            find_child(badge, "text").text().unwrap().trim(),
            distance(state).to_string(),
            "{args}"
        );
        let overlaps = |other: &[f64; 4]| {
            (0..2).all(|index| {
                frame[index] < other[index] + other[index + 2]
                    && other[index] < frame[index] + frame[index + 2]
            })
        };
        assert!(!frames.iter().any(overlaps), "{args}");
        frames.push(frame);
    }
    assert!(a.max(b) > 11 || frames.len() == points.len(), "{args}");
}

#[test]
fn points_distances_and_the_path_equal_the_reference_bfs() {
    for [a, b, c] in [
        [3, 5, 4],
        [7, 11, 2],
        [6, 9, 5],
        [1, 4, 2],
        [1, 100, 50],
        [99, 100, 50],
        [100, 99, 101],
        [7, 7, 7],
        [2, 0, 2],
        [0, 3, 3],
        [0, 0, 0],
        [3000, 5000, 4000],
    ] {
        assert_picture_matches_bfs("", [a, b, c, 0]);
    }
    for option in
        ["--goal pot1", "--goal pot2", "--goal total", "--goal both", "--first 1", "--first 2"]
    {
        for numbers in [
            [4, 3, 2, 0],
            [2, 3, 3, 1],
            [3, 5, 8, 1],
            [6, 9, 5, 4],
            [3, 7, 3, 2],
            [47, 100, 21, 100],
        ] {
            assert_picture_matches_bfs(option, numbers);
        }
    }
}

#[test]
fn the_documented_picture_is_current() {
    assert!(
        std::fs::read_to_string("../docs/3-5-4.svg").unwrap()
            == get_stdout("explain 3 5 4 --svg", ""),
        "run `cargo run -- explain 3 5 4 --svg > docs/3-5-4.svg`"
    );
}
