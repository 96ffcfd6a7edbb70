//! Property tests of the input parser, over generated files of every layout.

use std::io::{self, Read};

use fastrand::Rng;
use pots_common::input::{InputError, InputOptions, PuzzleReader, decode_text};
use pots_test_support::seed_rngs;

const FILE_COUNT: u64 = 2000;

/// A cell of a generated line.
#[derive(Clone)]
enum Cell {
    Number(String),
    Note(String),
}

/// A file generated from known puzzles.
#[derive(Clone)]
struct GeneratedFile {
    arity: usize,
    puzzles: Vec<u64>,
    /// The lines above the first row.
    preamble: Vec<String>,
    rows: Vec<Vec<Cell>>,
    separator: &'static str,
    line_end: &'static str,
    /// The text before and after each row.
    padding: [&'static str; 2],
    has_header: bool,
    is_interactive: bool,
}

fn choose_item<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn generate_tokens(rng: &mut Rng) -> String {
    const TOKENS: &str =
        "a b c d A B C D c,a,b A;B;C # #N/A 3 5 4 000 -5 Total \" ,\" , ; \t ，é 1e+05";
    let tokens: Vec<_> = TOKENS.split(' ').collect();
    Vec::from_iter((0..rng.usize(1..7)).map(|_| choose_item(rng, &tokens))).join(" ")
}

fn quote_cell(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

impl GeneratedFile {
    fn new(rng: &mut Rng) -> Self {
        let arity = choose_item(rng, &[3, 3, 4]);
        let max_value = choose_item(rng, &[9, 100, 40_000, u64::MAX]);
        let puzzles = (0..arity * rng.usize(2..40)).map(|_| rng.u64(..=max_value)).collect();
        let line_end = choose_item(rng, &["\n", "\r\n", "\r"]);
        let separator = choose_item(rng, &[" ", "\t", ",", ";"]);
        let mut file = Self {
            arity,
            puzzles,
            preamble: vec![],
            rows: vec![],
            separator,
            line_end,
            padding: ["", ""],
            has_header: rng.bool(),
            is_interactive: rng.u8(..4) == 0,
        };
        let is_plain = rng.bool();
        let mut cells = Vec::from_iter(file.puzzles.iter().map(|number| {
            Cell::Number(match if is_plain { 0 } else { rng.u8(..5) } {
                1 => format!("{number}.0"),
                2 => format!("00{number}"),
                3 => format!("\"{number}\""),
                _ => number.to_string(),
            })
        }));
        if file.has_header {
            file.add_header(rng, &cells);
            return file;
        }
        if separator.trim().is_empty() {
            file.padding = [(); 2].map(|()| choose_item(rng, &["", "", " ", "\t", " \t\t"]));
        }
        let widths = match separator {
            "," | ";" | "\t" => vec![arity],
            _ => choose_item(
                rng,
                &[&[arity][..], &[1], &[2 * arity], &[arity - 1, 1], &[1, arity - 1, arity]],
            )
            .to_vec(),
        };
        // At a terminal, a single number above a partial puzzle is a capacity.
        if rng.bool() && !(file.is_interactive && widths[0] % arity != 0) {
            let [before, after] = file.padding;
            file.preamble.push(format!("{before}{}{after}", file.puzzles.len() / arity));
        }
        for width in widths.into_iter().cycle() {
            if cells.is_empty() {
                break;
            }
            file.rows.push(cells.drain(..width.min(cells.len())).collect());
        }
        file
    }

    /// Shuffles the columns, and may add extra numeric columns.
    fn add_header(&mut self, rng: &mut Rng, cells: &[Cell]) {
        let mut names = ["A", "b", "C", "D"][..self.arity].to_vec();
        for extra in ["steps", "id"] {
            if rng.bool() {
                names.push(extra);
            }
        }
        let mut order = Vec::from_iter(0..names.len());
        rng.shuffle(&mut order);
        let header = Vec::from_iter(order.iter().map(|&index| names[index])).join(self.separator);
        self.preamble = match rng.u8(..3) {
            0 if !self.is_interactive => vec!["Week 3 2027".to_owned(), String::new(), header],
            1 if names.len() == self.arity => vec![format!("# {header}"), "# seed 1".to_owned()],
            _ => vec![header],
        };
        // Before a row, a tab would be an empty cell.
        self.padding = [choose_item(rng, &["", " "]), choose_item(rng, &["", " ", "\t"])];
        for puzzle in cells.chunks(self.arity) {
            let cell =
                |&index: &usize| puzzle.get(index).cloned().unwrap_or(Cell::Note("17".to_owned()));
            self.rows.push(order.iter().map(cell).collect());
        }
    }

    fn format_lines(&self) -> Vec<String> {
        let row = |cells: &Vec<Cell>| {
            let texts = cells.iter().map(|(Cell::Number(text) | Cell::Note(text))| text.as_str());
            let [before, after] = self.padding;
            format!("{before}{}{after}", Vec::from_iter(texts).join(self.separator))
        };
        self.preamble.iter().cloned().chain(self.rows.iter().map(row)).collect()
    }

    /// Parses `lines` as a stream that arrives in chunks of up to `max_chunk_len` bytes.
    fn parse_lines(
        &self,
        lines: &[String],
        max_chunk_len: usize,
    ) -> (Vec<u64>, Option<(u64, String)>) {
        let text = lines.join(self.line_end) + self.line_end;
        let source = ChunkedReader { rest: text.as_bytes(), rng: Rng::with_seed(1), max_chunk_len };
        let options = InputOptions {
            arity: self.arity,
            has_count: false,
            is_interactive: self.is_interactive,
        };
        let mut numbers = Vec::new();
        let result = PuzzleReader::new(decode_text(source), options).and_then(|mut reader| {
            reader.try_for_each(|batch| batch.map(|batch_numbers| numbers.extend(batch_numbers)))
        });
        match result {
            Ok(()) => (numbers, None),
            Err(InputError::Line(line, cause)) => (numbers, Some((line, cause.to_string()))),
            Err(error) => panic!("{error}"),
        }
    }
}

struct ChunkedReader<'a> {
    rest: &'a [u8],
    rng: Rng,
    max_chunk_len: usize,
}

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.rng.usize(1..=self.max_chunk_len).min(buffer.len());
        self.rest.read(&mut buffer[..len])
    }
}

fn for_each_file(check: impl Fn(GeneratedFile, &mut Rng)) {
    for mut rng in seed_rngs(FILE_COUNT) {
        check(GeneratedFile::new(&mut rng), &mut rng);
    }
}

/// Only long chunks reach the fast path, so this also compares it with the general parser.
#[test]
fn any_chunking_gives_the_same_result() {
    for_each_file(|file, rng| {
        let mut lines = file.format_lines();
        for max_chunk_len in [20, 300, usize::MAX] {
            assert_eq!(
                file.parse_lines(&lines, max_chunk_len),
                (file.puzzles.clone(), None),
                "{lines:#?}"
            );
        }
        let line = rng.choice(&mut lines).unwrap();
        let index = rng.usize(..=line.len());
        line.insert(
            index,
            rng.choice(" \t\n\r\"#,;.-0e:/é\0".chars().collect::<Vec<_>>()).unwrap(),
        );
        assert_eq!(
            file.parse_lines(&lines, 20),
            file.parse_lines(&lines, usize::MAX),
            "{lines:#?}"
        );
    });
}

#[test]
fn comments_and_notes_below_the_first_row_change_nothing() {
    for_each_file(|mut file, rng| {
        // CSV has no quotes after a space.
        file.padding[0] = "";
        for cell in file.rows[1..].iter_mut().flatten() {
            if let Cell::Note(text) = cell {
                *text = quote_cell(&generate_tokens(rng));
            }
        }
        let mut lines = file.format_lines();
        let second_row = file.preamble.len() + 1;
        for (line, cells) in lines.iter_mut().skip(file.preamble.len()).zip(&file.rows) {
            if rng.u8(..4) == 0 && matches!(cells.last(), Some(Cell::Number(_))) {
                *line += &format!(" # {}", generate_tokens(rng));
            }
        }
        for _ in 0..5 {
            lines
                .insert(rng.usize(second_row..=lines.len()), format!("# {}", generate_tokens(rng)));
        }
        assert_eq!(
            file.parse_lines(&lines, usize::MAX),
            (file.puzzles.clone(), None),
            "{lines:#?}"
        );
    });
}

#[test]
fn an_invalid_cell_is_reported_and_stops_the_parser() {
    const INVALID_CELLS: [&str; 9] =
        ["#N/A", "####", "#ЗНАЧ!", "-5", "3.5", "x", "3L", "1.23457E+11", "18446744073709551616"];
    for_each_file(|mut file, rng| {
        let row = rng.usize(..file.rows.len());
        let is_number = |cell: &&Cell| matches!(cell, Cell::Number(_));
        let numbers_above = file.rows[..row].iter().flatten().filter(is_number).count();
        let numbers = file.rows[row].iter_mut().filter(|cell| is_number(&&**cell));
        let invalid_cell = match (file.separator, rng.u8(..8)) {
            ("," | ";" | "\t", 0..=2) => "",
            _ => choose_item(rng, &INVALID_CELLS),
        };
        *rng.choice(Vec::from_iter(numbers)).unwrap() = Cell::Number(invalid_cell.to_owned());

        let lines = file.format_lines();
        let (numbers, error) = file.parse_lines(&lines, usize::MAX);
        let line = (file.preamble.len() + row + 1) as u64;
        assert_eq!(
            error.as_ref().map(|(error_line, _)| *error_line),
            Some(line),
            "{error:?} {lines:#?}"
        );
        assert!(file.puzzles[..numbers_above].starts_with(&numbers), "{lines:#?}");
    });
}
