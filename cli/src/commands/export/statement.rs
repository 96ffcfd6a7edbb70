//! The problem statement, converted from one HTML source to the formats that judges import.

const BODY: &str = include_str!("files/statement.html");

/// Every tag and entity of the statement, with its form in TeX.
const HTML_TO_TEX: [(&str, &str); 16] = [
    ("<h1>", r"\problemname{"),
    ("</h1>", "}"),
    ("<h2>", r"\section*{"),
    ("</h2>", "}"),
    ("<p>", ""),
    ("</p>", ""),
    ("<ul>", r"\begin{itemize}"),
    ("</ul>", r"\end{itemize}"),
    ("<li>", r"\item "),
    ("</li>", ""),
    ("<code>", r"\texttt{"),
    ("</code>", "}"),
    ("<i>", "$"),
    ("</i>", "$"),
    ("&le;", r"\le"),
    ("max(", r"\max("),
];

/// Kattis adds the sample itself.
pub fn format_tex() -> String {
    HTML_TO_TEX.iter().fold(BODY.to_owned(), |text, (html, tex)| text.replace(html, tex))
}

pub fn format_html(sample_input: &str, sample_output: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<title>Pots</title>\n{BODY}\n\
         <h2>Sample input</h2>\n<pre>{sample_input}</pre>\n\
         <h2>Sample output</h2>\n<pre>{sample_output}</pre>\n</html>\n"
    )
}
