//! What each command does.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::args::{
    AnalysisArgs, Arguments, Command, FitArgs, InputArgs, OutputArgs, PlotArgs, RankArgs, RowsArgs, SimulateArgs,
    ViewArgs,
};
use super::progress::Ticker;
use super::settings::has_screen;
use super::{Stop, completions, manual};
use crate::analysis::choice::{Chosen, Ranking};
use crate::analysis::{Analysis, Granted, Refusal, Wishes};
use crate::data::{Input, Origin, Progress, Source, Table};
use crate::present::number::count;
use crate::present::{names, sentences};
use crate::report::output::{self, Failure};
use crate::report::{Format, Report, Section, json, rows, svg, text};
use crate::stats::other_lines::StraightLine;
use crate::stats::simulation::{Experiment, Tallies, Truth};
use crate::tui;

pub fn run(arguments: Arguments) -> Result<(), Stop> {
    match arguments.command {
        None => explore(&arguments.fit, &arguments.view),
        Some(Command::Fit(args)) => fit(&args),
        Some(Command::Rows(args)) => write_rows(&args),
        Some(Command::Rank(args)) => rank(&args),
        Some(Command::Plot(args)) => plot(&args),
        Some(Command::Simulate(args)) => simulate(&args),
        Some(Command::Completions { shell }) => {
            emit(None, None, |out| Ok(out.write_all(completions::script(shell).as_bytes())?))
        }
        Some(Command::Man) => emit(None, None, |out| Ok(manual::write(out)?)),
    }
}

/// Writes to the file that `-o` names, or to standard output.
fn emit(
    args: Option<&OutputArgs>,
    origin: Option<&Origin>,
    fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Failure>,
) -> Result<(), Stop> {
    let path = args.and_then(|args| args.output.as_deref()).filter(|path| path.as_os_str() != "-");
    let written = match path {
        Some(path) => output::write_file(path, origin, fill),
        None => fill(&mut io::stdout()).and_then(|()| Ok(io::stdout().flush()?)),
    };
    written.map_err(|failure| match (failure, origin) {
        (Failure::Write(error), _) if error.kind() == io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
        (Failure::Read(error), Some(origin)) => Stop::refused(error, origin),
        (failure, _) => Stop::Data(format!(
            "cannot write {}: {failure}",
            path.map_or("the output".into(), |path| path.to_string_lossy())
        )),
    })
}

/// Prints finished text, once the line of progress is out of its way.
fn print(ticker: Ticker, args: &OutputArgs, origin: Option<&Origin>, text: &str) -> Result<(), Stop> {
    drop(ticker);
    emit(Some(args), origin, |out| Ok(out.write_all(text.as_bytes())?))
}

/// A command does all that it was asked, or nothing.
fn in_full(granted: Result<Granted, Refusal>) -> Result<Granted, Refusal> {
    let mut granted = granted?;
    if granted.rejected.is_empty() { Ok(granted) } else { Err(granted.rejected.remove(0).refusal) }
}

/// Reads the input, parsing on the way what the wishes need.
fn load(input: &InputArgs, wishes: &Wishes, ticker: &Ticker, ranks: bool) -> Result<(Table, Granted), Stop> {
    let origin =
        input.origin().ok_or_else(|| Stop::Usage("name a file, or try --sample pizza; --help has examples".into()))?;
    let say = |progress: Progress| ticker.say(|| format!("reading: {}", sentences::progress(progress)));
    let source = Source::open(&Input::new(origin.clone()), &input.options(), |bytes, _| {
        say(Progress { bytes, ..Progress::default() })
    });
    let source = source.map_err(|error| Stop::refused(error, &origin))?;
    let outline = in_full(wishes.outline(&source)).map_err(|refusal| Stop::refused(refusal, &origin))?;
    if outline.chosen == Chosen::ByGuess {
        let numeric = source.schema().columns.iter().filter(|column| column.is_numeric()).take(20);
        let names: Vec<&str> = numeric.map(|column| column.name.as_str()).collect();
        return Err(Stop::Usage(format!("say with -y which column to explain: {}", names.join(", "))));
    }
    let wanted = Wishes::first_columns(&source, &outline.spec, ranks || outline.chosen.needs_ranking());
    let table =
        Table::load(source, &wanted, |loading| say(loading.progress)).map_err(|error| Stop::refused(error, &origin))?;
    ticker.say(|| format!("working on {} rows", count(table.rows())));
    Ok((table, outline))
}

pub(super) fn analyse(args: &AnalysisArgs, ticker: &Ticker) -> Result<(Arc<Analysis>, Chosen), Stop> {
    let wishes = args.wishes();
    let (table, outline) = load(&args.input, &wishes, ticker, false)?;
    let origin = table.origin().clone();
    let analysed = in_full(wishes.complete(&table, outline))
        .and_then(|Granted { spec, chosen, .. }| Ok((Arc::new(Analysis::new(Arc::new(table), spec)?), chosen)));
    analysed.map_err(|refusal| Stop::refused(refusal, &origin))
}

/// Says on standard error what the output has no place for.
fn mention(message: &str) {
    let _ = writeln!(io::stderr(), "linefit: {}", crate::present::text::safe(message));
}

/// How x was chosen, and any filter on a value that no row has.
fn mention_surprises(analysis: &Analysis, chosen: Chosen) {
    let schema = analysis.schema();
    if let Some(message) = sentences::choice(chosen, schema.name(analysis.spec.x), schema.name(analysis.spec.y)) {
        mention(&message);
    }
    analysis.selection.unknown_values.iter().for_each(|unknown| mention(&unknown.to_string()));
}

fn explore(args: &FitArgs, view: &ViewArgs) -> Result<(), Stop> {
    if !has_screen()
        || args.format.is_some()
        || !args.show.is_empty()
        || args.output.output.is_some()
        || !tui::has_keyboard()
    {
        return fit(args);
    }
    let (input, style) = (&args.analysis.input, args.output.style());
    let launch = tui::Launch {
        origin: input.origin(),
        options: input.options(),
        wishes: args.analysis.wishes(),
        request: view.request(),
        style,
    };
    match tui::run(launch).map_err(|error| Stop::Data(format!("the terminal failed: {error}")))? {
        tui::Farewell::Nothing => Ok(()),
        tui::Farewell::Failed(message) => Err(Stop::Data(message)),
        tui::Farewell::Changed(lines) => emit(None, None, |out| Ok(out.write_all(lines.as_bytes())?)),
    }
}

fn fit(args: &FitArgs) -> Result<(), Stop> {
    let (format, ticker) = (args.output.format(args.format, &Format::REPORTS)?, Ticker::start());
    let (analysis, chosen) = analyse(&args.analysis, &ticker)?;
    let wanted = match args.show.iter().copied().collect::<Option<Vec<Section>>>() {
        Some(named) if named.is_empty() => Section::USUAL.to_vec(),
        Some(named) => named,
        None => Section::ALL.map(|section| section.0).to_vec(),
    };
    let report = Report::new(analysis.clone(), chosen, &wanted).render(format, args.output.style());
    print(ticker, &args.output, Some(analysis.table.origin()), &report)?;
    if matches!(format, Format::R | Format::Arguments) {
        mention_surprises(&analysis, chosen);
    }
    Ok(())
}

fn write_rows(args: &RowsArgs) -> Result<(), Stop> {
    args.output.format(args.format, &[Format::Csv])?;
    let (analysis, chosen) = analyse(&args.analysis, &Ticker::start())?;
    mention_surprises(&analysis, chosen);
    if analysis.filters_drop_all_unknowns() {
        mention(
            "--where drops every row that has y and no x, so none is solved; --standards picks the line's rows and keeps them",
        );
    }
    let ticker =
        if args.output.output.is_none() && io::stdout().is_terminal() { Ticker::silent() } else { Ticker::start() };
    let watch =
        |rows: usize| ticker.say(|| format!("writing: {} of {} rows", count(rows), count(analysis.table.rows())));
    let shows = |name: &str| args.show.iter().any(|shown| shown == name || shown == "all");
    let extras = rows::Extras { loess: shows("loess"), values: shows("values") };
    emit(Some(&args.output), Some(analysis.table.origin()), |out| rows::write(&analysis, extras, out, watch))
}

fn rank(args: &RankArgs) -> Result<(), Stop> {
    let (format, ticker) = (args.output.format(args.format, &[Format::Text, Format::Json])?, Ticker::start());
    let mut wishes = Wishes { y: args.y.clone(), ..args.rows.wishes() };
    wishes.base.y_transform = args.y_transform;
    let (table, Granted { spec, .. }) = load(&args.input, &wishes, &ticker, true)?;
    let (origin, schema) = (table.origin(), table.schema());
    let ranking = Ranking::new(&table, &spec).map_err(|refusal| Stop::refused(refusal, origin))?;
    let list = match format {
        Format::Json => json::rank(&ranking, schema),
        _ => text::rank(
            &ranking,
            schema,
            &names::transformed(schema.name(spec.y), spec.y_transform),
            args.output.style(),
        ),
    };
    print(ticker, &args.output, Some(origin), &list)?;
    ranking.unknown_values.iter().for_each(|unknown| mention(&unknown.to_string()));
    Ok(())
}

fn plot(args: &PlotArgs) -> Result<(), Stop> {
    let (format, ticker) = (args.output.format(args.format, &[Format::Text, Format::Svg])?, Ticker::start());
    let (analysis, chosen) = analyse(&args.analysis, &ticker)?;
    let picture = match format {
        Format::Svg => svg::standalone(&analysis, args.view.request(), args.size),
        _ => text::plot(analysis.clone(), args.view.request(), args.size, args.output.style()),
    };
    print(ticker, &args.output, Some(analysis.table.origin()), &picture).map(|()| mention_surprises(&analysis, chosen))
}

fn simulate(args: &SimulateArgs) -> Result<(), Stop> {
    let (format, ticker) = (args.output.format(args.format, &[Format::Text, Format::Json])?, Ticker::start());
    let seed = args.seed.unwrap_or_else(|| {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.subsec_micros().into())
    });
    let line = StraightLine { intercept: args.intercept, slope: args.slope };
    let truth = Truth { line, sigma: args.sigma, x: args.design.clone(), errors: args.errors, level: args.level, seed };
    let experiment = Experiment::new(truth)
        .map_err(|_| Stop::Usage("--x needs at least three values, and they must not all be the same".into()))?;
    let mut outcome = Tallies::default();
    while outcome.samples < args.samples {
        let batch = experiment.next_batch(outcome.samples, args.samples);
        outcome = outcome.merge(batch);
        ticker.say(|| {
            format!("drawing: {} of {} samples", count(outcome.samples as usize), count(args.samples as usize))
        });
    }
    let results = match format {
        Format::Json => json::simulation(&experiment, &outcome),
        _ => text::simulation(&experiment, &outcome, args.output.style()),
    };
    print(ticker, &args.output, None, &results)
}
