//! What a user does, key by key. The figures are R's.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};

use super::Explorer;
use crate::analysis::{FitMethod, Transform, Weights};
use crate::request::Request;
use crate::tui::{Event, Farewell};

#[test]
fn exclude_compare_undo_and_redo() {
    let mut pizza = Explorer::sample("pizza");
    pizza.press("i").shows(&["Row 14", "slope without 18.88"]);
    pizza.press("e").shows(&["slope 18.88; with all rows 17.71", "1 excluded (row 14)", "○ left out"]);
    let Farewell::Changed(words) = pizza.state.workspace.farewell() else { panic!("the spec has changed") };
    assert!(words.ends_with("linefit --sample pizza -x advertisement -y sales --exclude 14\n"), "{words}");
    assert_eq!(pizza.press("u").state.workspace.farewell(), Farewell::Nothing);
    assert!(pizza.press("U").spec().rows.exclude.contains(13) && pizza.press("e").spec().rows.exclude.is_empty());
}

#[test]
fn keys_typed_ahead_of_the_results_act_on_the_right_rows() {
    let (mut patient, mut hasty) = (Explorer::sample("mtcars"), Explorer::sample("mtcars"));
    hasty.lazy = true;
    let keys = "i e i e x Enter t Enter p 3 Enter";
    assert_eq!(hasty.press(keys).settle().spec(), patient.press(keys).spec());
    assert_eq!(patient.spec().rows.exclude.to_string(), "16-17");
}

#[test]
fn a_korean_input_method_works_the_keys_and_still_types() {
    // ㅑ is i, and 뎌 is e and u run together.
    let mut explorer = Explorer::file("지점,x,y\n서울,1,2\n부산,2,5\n대전,3,5\n광주,9,9\n");
    assert_eq!(explorer.press("ㅑ 뎌 U").spec().rows.exclude.to_string(), "4");
    assert!(explorer.press("/ 부산 Enter j k").shows(&["Row 2 부산"]).press("ㅂ").effects.quit);
}

#[test]
fn one_key_leads_each_sample_to_its_lesson() {
    let mended = |name: &str, cause: &str| {
        Explorer::sample(name).resize(160, 48).shows(&[cause]).press("F").shows(&["Mended"]).spec().clone()
    };
    assert_eq!(mended("cars", "follow a curve").model.y_transform, Transform::Sqrt);
    assert_eq!(mended("mammals", "a power law").model.x_transform, Transform::Log);
    assert_eq!(mended("calibration", "F weights by 1/x^2").model.weights, Weights::InverseXSquared);
    assert_eq!(mended("huron", "resembles the last").model.method, FitMethod::Ar1);
    assert_eq!(mended("iris", "Within each Species the slope is 0.350, not -0.0619.").model.adjust, [4]);
    assert_eq!(mended("anscombe2", "a parabola").model.shape.degree, 2);
    assert_eq!(mended("anscombe3", "F leaves out row 3").rows.exclude.to_string(), "3");
    Explorer::sample("anscombe1").press("F").shows(&["nothing to mend", "No cause was found"]);
    Explorer::sample("iris").shows(&["setosa"]).press("F u").shows(&["F allows for Species"]);
    Explorer::sample("anscombe4").press("c").shows(&["Row 8 alone decides"]).press("Enter").shows(&["Row 8:"]);
    Explorer::sample("airquality").press("c Enter").shows(&["bend away", "studentized vs Temp"]);
}

#[test]
fn a_list_previews_its_choice_and_escape_takes_it_back() {
    let mut cars = Explorer::sample("mtcars");
    cars.press("x hp").shows(&["mpg = 30.10 - 0.06823 hp", "r -0.776  n 32"]).press("Esc").shows(&["5.344 wt"]);
    cars.press(": group Enter cyl Enter 3 z").shows(&["Equal slopes"]);
}

#[test]
fn sort_search_filter_and_go_to() {
    let mut cars = Explorer::sample("mtcars");
    cars.press("s mpg Enter").shows(&["Row 15 Cadillac"]).press("s Enter").shows(&["Row 20 Toyota"]);
    cars.press("v j j e").shows(&["3 excluded (rows 18-20)"]).press("u");
    cars.press("/ merc Enter")
        .shows(&["is in 7 rows"])
        .press("n")
        .shows(&["Row 9 Merc 230"])
        .press(": 31 Enter")
        .shows(&["Row 31 Maserati"]);
    cars.press("f cyl>4 Enter").shows(&["11 filtered"]).press("f cly>4 Enter").shows(&["did you mean \"cyl\""]);
}

#[test]
fn the_mouse_picks_a_point_and_drags_a_box() {
    let mut pizza = Explorer::sample("pizza");
    let screen = pizza.resize(120, 36).screen().replace(['▀', '▄'], "■");
    let (row, line) = screen.lines().enumerate().find(|line| line.1.contains("■ 8")).unwrap();
    let place = (line.split_once("■ 8").unwrap().0.chars().count() as u16, row as u16);
    pizza.mouse(MouseEventKind::Down(MouseButton::Left), (place.0 - 1, place.1)).shows(&["Row 8:"]);
    pizza.mouse(MouseEventKind::Drag(MouseButton::Left), (place.0 + 2, place.1 + 1));
    assert_eq!(pizza.press("e").spec().rows.exclude.to_string(), "8");
}

#[test]
fn a_box_of_many_scattered_rows_is_kept_as_a_box() {
    let rows: String = (0..5000).map(|i| format!("{},{}\n", i * 37 % 101, i * 53 % 89)).collect();
    let mut explorer = Explorer::file(format!("x,y\n{rows}"));
    assert_eq!(explorer.press("2 v → → → ↑ ↑ e").spec().rows.boxes.len(), 1);
    assert_eq!(explorer.press("u v → → → ↑ ↑ V").spec().rows.filters.len(), 4);
}

#[test]
fn reloading_keeps_exclusions_only_for_rows_that_stayed() {
    let mut explorer = Explorer::file("x,y\n1,2\n2,4\n3,90\n4,8\n5,11\n");
    std::fs::write(explorer.press("j j e").path(), "y,x\n2,1\n4,2\n90,3\n8,4\n11,5\n12,6\n").unwrap();
    assert_eq!(explorer.press("F5").shows(&["5 of 6 rows"]).spec().model.x, 1);
    std::fs::write(explorer.path(), "y,x\n1,0\n2,1\n4,2\n90,3\n8,4\n11,5\n").unwrap();
    assert!(explorer.press("F5").shows(&["Row 3 moved or changed"]).spec().rows.exclude.is_empty());
}

#[test]
fn a_refusal_that_a_flag_would_settle_is_a_question() {
    let mut korean = Explorer::file(encoding_rs::EUC_KR.encode("광고비,매출\n1,2\n2,5\n3,7\n").0);
    korean
        .shows(&["Line 1 is not UTF-8"])
        .press("↓")
        .shows(&["광고비 │ 매출"])
        .press("Enter")
        .shows(&["매출 = -0.3333 + 2.5000 광고비"]);
    let mut dated = Explorer::file("x,y\n01/02/2024,1\n01/03/2024,2\n01/05/2024,4\n");
    dated
        .shows(&["01/02/2024 is 2024-02-01", "01/02/2024 is 2024-01-02"])
        .press("month Enter")
        .shows(&["Each day goes with a rise of 1 in y"]);
}

#[test]
fn data_with_no_fit_gives_a_message_and_other_columns_can_be_picked() {
    Explorer::file("x,y,z\n1,2,1\n1,5,2\n1,7,4\n").shows(&["\"x\" is constant"]).press("x Enter").shows(&["1.571 z"]);
    let request = Request { x: Some("advert".into()), ..Request::default() };
    Explorer::launch(Explorer::sample("pizza").state.workspace.launch.origin, request)
        .shows(&["did you mean \"advertisement\"", "17.713"]);
    let empty = Explorer::file("");
    assert_eq!(
        (empty.effects.quit, empty.state.workspace.farewell()),
        (true, Farewell::Failed("data.csv: the file is empty".into()))
    );
    Explorer::launch(None, Request::default()).press("huron Enter").shows(&["level = 625.6 - 0.02420 year"]);
}

#[test]
fn an_export_asks_before_it_replaces_a_file_and_never_replaces_the_input() {
    let text = "x,y\n1,2\n2,5\n3,7\n";
    let mut explorer = Explorer::file(text);
    let (input, report) = (explorer.path(), explorer.path().with_file_name("r.md"));
    let export = |explorer: &mut Explorer, path: &std::path::Path| {
        explorer.press("E Enter Ctrl-u").send(Event::Paste(path.to_string_lossy().into())).press("Enter");
    };
    std::fs::write(&report, "mine").unwrap();
    export(&mut explorer, &report);
    assert_eq!(
        (explorer.shows(&["Replace"]).copied.clone(), std::fs::read_to_string(&report).unwrap()),
        (None, "mine".into())
    );
    explorer.press("↓ Enter").shows(&["Saved"]);
    assert!(std::fs::read_to_string(&report).unwrap().starts_with("# y = -0.3333 + 2.5000 x"));
    export(explorer.resize(160, 48), &input);
    explorer.shows(&["it is the input file"]);
    assert_eq!(
        (std::fs::read_to_string(input).unwrap(), explorer.press("Y row Enter").copied.clone()),
        (text.into(), Some("1\t2".into()))
    );
}

#[test]
fn the_users_text_cannot_drive_the_terminal() {
    let mut explorer = Explorer::file("\x1b[2Jname,x\u{202e},y\x07\n\x1b]0;a\x07,1,2\nb\u{9b}c,2,5\nd,3,7\ne,4,8\n");
    for keys in ["", "i", "x", "Esc c", "Esc w", "Esc 3 z", "p", "Esc a"] {
        let screen = explorer.press(keys).screen().replace('\n', "");
        assert!(
            !screen.contains(crate::present::text::is_unsafe) && (keys != "Esc a" || screen.is_ascii()),
            "{screen:?}"
        );
    }
}

#[test]
fn a_calibration_with_blanks_is_offered_weights_and_its_unknowns_are_read_off() {
    let standards = include_str!("../../../assets/calibration.csv");
    let mut run = Explorer::file(format!("{standards}0,0.002,1\n0,-0.001,1\n0,0.001,1\n,1.5,1\n"));
    run.press("y signal Enter x conc Enter")
        .shows(&["F weights by 1/x^2"])
        .press("F G")
        .shows(&["has no conc; read off the line, it is 7.49"]);
    run.press("k").shows(&["its weight, 1/x^2, is not a positive number"]);
}

#[test]
fn one_wild_row_is_named_before_the_checks_that_it_upsets() {
    let rows: String = (0..400).map(|i| format!("{i},{}\n", if i == 200 { 900 } else { i + i * i * 7 % 31 })).collect();
    Explorer::file(format!("x,y\n{rows}")).shows(&["✗ normal", "F leaves out row 201"]);
}

#[test]
fn quitting_waits_for_an_export_or_says_that_it_was_given_up() {
    let exporting = |name: &str| {
        let mut explorer = Explorer::file("x,y\n1,2\n2,5\n3,7\n");
        let path = explorer.path().with_file_name(name);
        explorer.press("E Enter Ctrl-u").send(Event::Paste(path.to_string_lossy().into())).lazy = true;
        assert!(!explorer.press("Enter q").shows(&["Saving, and then quitting"]).effects.quit);
        (explorer, path)
    };
    let (mut patient, path) = exporting("rows.csv");
    assert!(patient.settle().effects.quit && path.exists());
    let (mut hasty, _) = exporting("rows.csv");
    assert!(hasty.press("q").effects.quit);
    assert!(
        matches!(hasty.state.workspace.farewell(), Farewell::Failed(words) if words.ends_with("rows.csv was saved"))
    );
    let (mut failing, _) = exporting("absent/rows.csv");
    assert!(!failing.settle().shows(&["Cannot write"]).effects.quit);
}

#[test]
fn an_export_under_the_name_of_another_format_is_refused() {
    Explorer::sample("pizza").press("E Enter Ctrl-u a.pdf Enter").shows(&["does not write .pdf files; save .html"]);
}

#[test]
fn a_command_too_long_to_paste_is_offered_as_a_file_of_arguments() {
    let rows: String = (0..6000).map(|i| format!("{i},{}\n", i % 2 * 100 + i % 7)).collect();
    let mut explorer = Explorer::file(format!("x,y\n{rows}"));
    let path = explorer.path().with_file_name("kept.args");
    explorer.press("s y Enter v # 8 Enter e Y command Enter").shows(&["too long to paste"]).press("Esc");
    assert!(!explorer.press("q").shows(&["is very long"]).press("Esc").effects.quit);
    explorer.press("q Enter Ctrl-u").send(Event::Paste(path.to_string_lossy().into())).press("Enter");
    assert!(
        explorer.effects.quit && std::fs::read_to_string(&path).unwrap().contains("\n--exclude\n1,3,5,7-9,"),
        "{}",
        explorer.screen()
    );
    let Farewell::Changed(words) = explorer.state.workspace.farewell() else { panic!("the spec has changed") };
    assert!(words.ends_with(&format!("linefit @{}\n", path.display())), "{words}");
}

#[test]
fn a_caption_says_what_to_look_for_and_gives_no_verdict() {
    Explorer::sample("anscombe2").shows(&["✗ linear", "look for a bend, a fan or strays"]);
}

#[test]
fn unknowns_are_read_off_their_own_groups_line_and_marked_outside_it() {
    let mut batch = Explorer::file(include_str!("../../../tests/data/batch.csv"));
    batch.press(": standards Enter type==standard Enter : group Enter analyte Enter");
    batch
        .press("# 12 Enter")
        .shows(&["Row 12 p1 in b: has no conc; read off the line, it is 5.0", "Coefficients: by analyte"]);
    batch.press("# 7 Enter").shows(&["in a: has no conc; extrapolated, it is 20.26"]);
    batch.press("P 50 Enter").shows(&["b: area 50 → conc 5.0"]);
    batch.press("f name!=s9 Enter").shows(&["No row has \"s9\" in name"]);
}

#[test]
fn a_mistyped_flag_costs_only_itself() {
    let mut request =
        Request { x: Some("hp".into()), y: Some("mpg".into()), group: Some("cly".into()), ..Request::default() };
    request.y_transform = Some(Transform::Log);
    request.predict = vec!["1oo".into(), "200".into()];
    let mut cars = Explorer::launch(Explorer::sample("mtcars").state.workspace.launch.origin, request);
    cars.resize(120, 36).shows(&["log(mpg) = 3.460", "Ignored --group and --predict", "did you mean \"cyl\""]);
    assert_eq!(cars.spec().questions.predict, [200.0]);
}

#[test]
fn a_pasted_column_is_several_values() {
    let mut pizza = Explorer::sample("pizza");
    assert_eq!(
        pizza.press("p").send(Event::Paste("10\r20\r\n30\n".into())).press("Enter").spec().questions.predict,
        [10.0, 20.0, 30.0]
    );
    pizza.press(": slope Enter").send(Event::Paste("10\n200".into())).press("Enter").shows(&["not a number"]);
}

#[test]
fn blank_text_sorts_last_and_a_sort_follows_its_column_when_the_file_changes() {
    let mut explorer = Explorer::file("x,y,name\n1,2,b\n2,5,\n3,5,a\n4,9,c\n");
    let order = |explorer: &Explorer| {
        [0, 1, 2, 3].map(|place| explorer.state.workspace.session.as_ref().unwrap().sheet.row_at(place))
    };
    assert_eq!(order(explorer.press("s name Enter")), [2, 0, 3, 1]);
    assert_eq!(order(explorer.press("s Enter")), [3, 0, 2, 1]);
    std::fs::write(explorer.path(), "name,x,y\nb,1,2\n,2,5\na,3,5\nc,4,9\n").unwrap();
    assert_eq!(order(explorer.press("F5")), [3, 0, 2, 1]);
}

#[test]
fn a_character_typed_with_alt_gr_is_a_key_and_a_letter() {
    let alt_gr =
        |typed: char| Event::Key(KeyEvent::new(KeyCode::Char(typed), KeyModifiers::CONTROL | KeyModifiers::ALT));
    let mut cars = Explorer::sample("mtcars");
    cars.send(alt_gr(']')).shows(&["mpg vs qsec"]).press("/").send(alt_gr('@')).shows(&["Search for @"]);
}

#[test]
fn a_flag_that_the_data_or_the_model_cannot_take_still_leaves_a_fit() {
    let open = |request: Request| Explorer::launch(Explorer::sample("cars").state.workspace.launch.origin, request);
    let mut beyond_the_end = Request::default();
    beyond_the_end.rows.exclude = vec!["3,99".parse().unwrap()];
    open(beyond_the_end).shows(&["Ignored --exclude: there is no row 99", "3.932"]);
    open(Request { degree: Some(3), solve: vec!["20".into()], ..Request::default() })
        .shows(&["Ignored --solve", "0.01025"]);
    // This quadratic turns among the data, which only the fit can tell.
    let turning = Request { degree: Some(2), solve: vec!["8".into()], ..Request::default() };
    Explorer::launch(Explorer::sample("anscombe2").state.workspace.launch.origin, turning).shows(&["-0.1267"]);
}

#[test]
fn a_model_that_does_not_go_with_the_method_is_not_taken() {
    let mut huron = Explorer::sample("huron");
    huron.press("F m degree Enter").shows(&["does not go with a curve"]).press("Esc").shows(&["AR(1) errors"]);
    assert_eq!(huron.spec().model.shape.degree, 1);
}

#[test]
fn log_axes_and_titles_reach_the_exported_picture_and_the_reopening_command() {
    let mut explorer = Explorer::file("x,y\n0,0.2\n1,2\n10,21\n100,199\n1000,2004\n");
    explorer.press("X Z").shows(&["y vs x (log scales)", "1 row <= 0 not drawn"]);
    explorer.press("E title Enter Enter Dose Enter");
    for name in ["a.svg", "a.png"] {
        let path = explorer.path().with_file_name(name).to_string_lossy().into_owned();
        explorer.press("E fit Enter Ctrl-u").send(Event::Paste(path)).press("Enter");
    }
    let saved = |name: &str| std::fs::read(explorer.path().with_file_name(name)).unwrap();
    let picture = String::from_utf8(saved("a.svg")).unwrap();
    assert!(picture.contains(">Dose<") && picture.contains(">x, log scale<") && saved("a.png").starts_with(b"\x89PNG"));
    assert!(explorer.state.workspace.reopening_command().unwrap().ends_with(" --log-x --log-y --title Dose"));
}

#[test]
fn a_box_on_a_log_axis_holds_the_rows_that_it_is_drawn_around() {
    let mut explorer = Explorer::file("x,y\n1,2\n2,5\n4,7\n1000,2004\n");
    assert_eq!(explorer.press("X 2 v l e").spec().rows.exclude.to_string(), "1");
}

/// Host h starts at 50 and gains h / 10 − 5 a day, so the last one reaches 100 first, and the first 49 never do.
#[test]
fn the_table_of_groups_finds_the_disk_that_fills_first() {
    let mut log = String::from("day,used,host\n");
    for (day, error) in [0.01, -0.01, -0.01, 0.01].into_iter().enumerate() {
        log.extend((1..=100).map(|host| {
            format!("{day},{:.2},web{host}\n", 50.0 + (f64::from(host) / 10.0 - 5.0) * day as f64 + error)
        }));
    }
    let mut explorer = Explorer::file(log + "0,50,new\n");
    explorer.press("B Enter").shows(&["A line for each host", "1 of 101", "▸web100"]);
    explorer.press("P 100 Enter").shows(&["reaches 100 ↑", "web100: used 100 at day 10.0"]);
    explorer.press("/ new Enter").shows(&["1 of 1", "new has no line: it has too few rows."]);
    explorer.press("Esc ↓ Esc").shows(&["Coefficients", "web99", "The slopes of 101 groups", "B by group"]);
    explorer.press("B Enter").shows(&["Only web100 is fitted"]);
    assert_eq!(explorer.spec().model.group, None);
}

#[test]
fn a_few_groups_lead_the_coefficients_with_their_own_slopes() {
    let request = Request {
        x: Some("Sepal.Length".into()),
        y: Some("Sepal.Width".into()),
        group: Some("Species".into()),
        ..Request::default()
    };
    let mut iris = Explorer::launch(Explorer::sample("iris").state.workspace.launch.origin, request);
    iris.resize(80, 24).shows(&["0.79853", "0.31972", "0.23189", "(pooled)"]);
    assert!(!iris.screen().contains("95% mean"));
}

#[test]
fn two_methods_are_compared_from_the_list_of_models() {
    let mut explorer = Explorer::sample("two-methods");
    explorer.press("m Passing Enter").shows(&["Passing-Bablok", "y = x", "proportional", "95% low"]);
    explorer.press("m Altman Enter").shows(&["candidate - reference", "bias 0.453"]);
    explorer.press("m ratio Enter 2 Enter");
    assert!(explorer.state.workspace.reopening_command().unwrap().contains("--method deming --ratio 2"));
}

#[test]
fn a_column_of_weights_that_is_named_like_errors_is_asked_about() {
    let mut york = Explorer::sample("pearson-york");
    york.press(":weights Enter dy Enter").shows(&["What does dy hold?"]);
    york.press("Enter").shows(&["χ²(8) = 34.35", "times the error"]);
    york.press("m York Enter Enter").shows(&["χ²(8) = 11.87", "scatter agrees"]);
    assert!(york.state.workspace.reopening_command().unwrap().contains("--y-error dy --x-error dx"));
}

#[test]
fn a_sheet_with_unknowns_goes_from_its_opening_to_their_amounts() {
    // The line passes through the means, (3, 6).
    let mut sheet = Explorer::file("area,conc,dilution\n2,1,1\n4.1,2,1\n5.9,3,1\n7.9,4,1\n10.1,5,1\n6,,10\n");
    sheet.shows(&["area vs conc", "C calibration"]).press("C").shows(&["dilution is not applied"]);
    sheet.press("d").shows(&["Unknowns", "30.00", "5 of 5 standards"]);
    Explorer::sample("qpcr").press("C").shows(&["do not follow a line"]).press("F").shows(&["efficiency of the PCR"]);
}
