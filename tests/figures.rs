//! Pictures from the command line.

mod common;

use common::{folder_with, linefit, printed, refusal, run_in};

const STANDARDS: &str = "conc,area,day\n0,0.3,2024-01-01\n0.1,1.2,2024-01-02\n1,9.8,2024-01-03\n10,103,2024-01-04\n\
                         100,990,2024-01-05\n1000,10020,2024-01-06\n";

#[test]
fn a_png_is_the_svg_at_twice_its_size() {
    let folder = folder_with(STANDARDS);
    run_in(folder.path(), "plot data.csv -x conc -y area -o a.png");
    let file = std::fs::read(folder.path().join("a.png")).unwrap();
    // The header holds the width and then the height, from byte 16.
    assert_eq!(file[16..24], [1400u32.to_be_bytes(), 900u32.to_be_bytes()].concat());
    let piped = ["plot", "data.csv", "-x", "conc", "-y", "area", "--format", "png"];
    assert_eq!(linefit(folder.path(), &piped).output().unwrap().stdout, file);
}

#[test]
fn the_users_words_stay_text_and_are_never_cut() {
    let folder = folder_with(STANDARDS);
    let words = "<b> & \x1b[2J one two three four five six seven eight nine ten eleven twelve";
    for flag in ["--title", "--x-label", "--y-label"] {
        for format in ["text", "svg"] {
            let arguments = ["plot", "data.csv", "-y", "area", "--size", "30x12", "--format", format, flag, words];
            let picture = printed(&mut linefit(folder.path(), &arguments));
            assert!(words.split(' ').skip(3).all(|word| picture.contains(word)), "{picture}");
            assert!(!picture.contains('\x1b') && picture.contains("<b>") == (format == "text"), "{picture}");
        }
    }
}

#[test]
fn no_labels_leaves_the_rows_unnamed() {
    let folder = folder_with("");
    let has_name = |more: &str| {
        run_in(folder.path(), &format!("plot --sample mtcars -x wt -y mpg --format svg{more}")).contains("Chrysler")
    };
    assert!(has_name("") && !has_name(" --no-labels"));
}

#[test]
fn a_log_axis_says_what_it_leaves_off_and_is_refused_where_it_has_no_meaning() {
    let folder = folder_with(STANDARDS);
    for format in ["text", "svg"] {
        let picture = run_in(folder.path(), &format!("plot data.csv -x conc -y area --log-x --format {format}"));
        assert!(picture.contains("= 0 not drawn") && picture.contains("conc, log scale"), "{picture}");
    }
    for (arguments, reason) in [
        ("plot data.csv -x conc -y area --log-y --view qq", "qq does not show y"),
        ("plot data.csv -x day -y area --log-x", "day holds dates"),
        ("data.csv -x conc -y area --log-x -o a.html", "not for a report"),
    ] {
        let (code, message) = refusal(folder.path(), arguments);
        assert!(code == Some(2) && message.contains(reason), "{arguments}: {message}");
    }
}

#[test]
fn no_title_hides_that_rows_are_left_out_or_that_points_are_adjusted() {
    let folder = folder_with("");
    let picture = run_in(folder.path(), "plot --sample mtcars -x hp -y mpg --adjust wt --exclude 3 --title=");
    assert!(
        picture.contains("row 3") && picture.contains("adjusted for wt") && !picture.contains("mpg ="),
        "{picture}"
    );
}

#[test]
fn a_letter_that_no_font_has_is_mentioned() {
    let folder = common::folder_with("x,y\n1,2\n2,5\n3,7\n");
    // The second is a code point that has no letter.
    for (title, is_mentioned) in [("µg/ℓ", false), ("\u{378}", true)] {
        let output =
            common::linefit(folder.path(), &["plot", "data.csv", "--title", title, "-o", "a.png"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("no font here has"), is_mentioned, "{title}");
    }
}

#[test]
fn a_calibrations_figure_names_its_weights_and_controls_and_no_bookkeeping() {
    let folder = common::folder_with("type,x,y\nstd,1,10\nstd,2,21\nstd,4,39\nstd,8,82\nqc,3,33\nsample,,50\n");
    let picture = common::run_in(folder.path(), "plot data.csv --standards type==std --weights 1/x --format svg");
    assert!(picture.contains("weighted by 1/x") && picture.contains(">controls<"), "{picture}");
    assert!(!picture.contains("left out") && !picture.contains("all rows"), "{picture}");
}
