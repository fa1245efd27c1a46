//! Each format holds the same results, and keeps the user's text as text.

use std::sync::Arc;

use strum::VariantArray;

use super::*;
use crate::analysis::choice::Chosen;
use crate::analysis::{Analysis, RowSet, Spec};
use crate::testing::{sample, table};

fn report(analysis: Analysis, sections: &[Section]) -> Report {
    Report::new(Arc::new(analysis), Chosen::Clearly, sections)
}

#[test]
fn every_format_gives_the_slope_and_names_the_rows_left_out() {
    // R gives 18.8781 without row 14.
    let pizza = report(sample("pizza", |spec| spec.rows.exclude = RowSet::of([13])), &Section::USUAL);
    for (format, slope, left_out) in [
        (Format::Text, "18.88", "1 excluded (row 14)"),
        (Format::Markdown, "18.88", "- 1 excluded (row 14)"),
        (Format::Html, "18.88", "1 excluded (row 14)"),
        (Format::Json, "\"estimate\": 18.8", "\"excluded\": 1"),
        (Format::R, ", 18.8", "--exclude 14"),
    ] {
        let text = render(&pizza, format, Style::PLAIN);
        assert!(text.contains(slope) && text.contains(left_out), "{format:?}: {text}");
    }
}

#[test]
fn a_report_names_its_sections_in_its_command_unless_they_are_the_usual_ones() {
    let command = |sections: &[Section]| report(sample("cars", |_| ()), sections).command(Format::Html);
    assert_eq!(command(&Section::USUAL), "linefit fit - -x speed -y dist --format html");
    assert!(command(&[Section::OtherLines, Section::Ranks]).ends_with("--show ranks,alternatives"));
}

#[test]
fn every_element_of_a_page_is_closed_and_each_check_has_its_plot() {
    let page = render(
        &report(sample("iris", |spec| spec.model.group = Some(4)), Section::VARIANTS),
        Format::Html,
        Style::PLAIN,
    );
    for tag in ["svg", "table", "section", "figure", "h2"] {
        assert_eq!(page.matches(&format!("<{tag}")).count(), page.matches(&format!("</{tag}>")).count(), "{tag}");
    }
    assert_eq!(page.matches("<svg").count(), 6);
}

#[test]
fn markdown_takes_nothing_for_markup() {
    for (text, escaped) in [
        ("a*b_c", r"a\*b\_c"),
        ("1. first", r"1\. first"),
        ("-0.5 x", "-0.5 x"),
        ("www.a.org <b>", r"www\.a.org &lt;b&gt;"),
        ("http://a", r"http\://a"),
    ] {
        assert_eq!(markdown::escape(text), escaped, "{text}");
    }
}

#[test]
fn a_cell_that_a_spreadsheet_would_run_is_kept_as_text_and_a_number_is_not() {
    for (cell, written) in [
        ("=1+2", "'=1+2"),
        ("-x", "'-x"),
        ("-1.5e3", "-1.5e3"),
        ("a,\"b\"", "\"a,\"\"b\"\"\""),
        ("\x1b[2J", "\u{fffd}[2J"),
    ] {
        let mut out = Vec::new();
        rows::write_cell(cell, &mut out);
        assert_eq!(String::from_utf8(out).unwrap(), written, "{cell:?}");
    }
}

#[test]
fn the_rows_give_the_numbers_that_were_read_on_request() {
    let analysis =
        Analysis::new(table("day;cost\n02.01.1970;1.400,5\n13.01.1970;(2)\n14.01.1970;3\n"), Spec::new(0, 1)).unwrap();
    let mut out = Vec::new();
    rows::write(&analysis, rows::Extras { loess: false, values: true }, &mut out, |_| ()).unwrap();
    let lines: Vec<&str> = str::from_utf8(&out).unwrap().lines().collect();
    assert!(lines[1].ends_with(",1.0,1400.5,,") && lines[2].ends_with(",12.0,-2.0,,"), "{lines:?}");
}

#[test]
fn the_answers_fit_the_first_screen_and_the_details_follow() {
    let pizza = report(sample("pizza", |spec| spec.questions.predict = vec![30.0]), &Section::USUAL);
    let text = render(&pizza, Format::Text, Style::PLAIN);
    let line_of = |heading: &str| text.lines().position(|line| line == heading).unwrap();
    assert!(["Predictions", "Coefficients", "Verdicts", "Fit", "Checks"].map(line_of).is_sorted(), "{text}");
    assert!(line_of("Fit") <= 24, "{text}");
}

#[test]
fn a_report_on_groups_leads_with_their_slopes_and_not_the_pooled_one() {
    let iris = sample("iris", |spec| *spec = Spec::new(1, 0).changed(|spec| spec.model.group = Some(4)));
    let text = render(&report(iris, &Section::USUAL), Format::Text, Style::PLAIN);
    // R gives 0.6904897 for setosa, 0.9015345 for virginica, and p = 0.6668 for the interaction.
    let start =
        "Sepal.Length against Sepal.Width, for each Species\n\nThe slopes of the 3 groups run from 0.6905 to 0.9015.";
    assert!(text.starts_with(start) && text.contains("chance (p = 0.667)"), "{text}");
}
