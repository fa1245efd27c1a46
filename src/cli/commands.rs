//! What each command does.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use super::args::{
    AnalysisArgs, Arguments, Command, FitArgs, GroupsArgs, ListArgs, OutputArgs, PlotArgs, RankArgs, RowsArgs,
    SimulateArgs,
};
use super::progress::Ticker;
use super::stop::Stop;
use super::{completions, manual, settings};
use crate::analysis::choice::Chosen;
use crate::analysis::pairs;
use crate::analysis::ranking::Ranking;
use crate::analysis::{Analysis, Mistake, Note};
use crate::data::{Input, Origin, Progress, ReadOptions, Source, Table};

use crate::present::number::count;
use crate::present::text::safe;
use crate::present::verdicts::Means;
use crate::present::{self, diagnosis, names, notes, sentences};
use crate::report::figure::Drawing;
use crate::report::output::{self, Failure};
use crate::report::{self, Format, Report, json, rows, text};
use crate::request::{InputRequest, Request, Resolved};
use crate::stats::other_lines::StraightLine;
use crate::stats::simulation::{Experiment, Tallies, Truth};
use crate::tui;

pub fn run(arguments: Arguments) -> Result<(), Stop> {
    match arguments.command {
        None => explore(&arguments),
        Some(Command::Fit(args)) => fit(&args),
        Some(Command::Rows(args)) => write_rows(&args),
        Some(Command::Groups(args)) => groups(&args),
        Some(Command::Rank(args)) => rank(&args),
        Some(Command::Pairs(args)) => all_pairs(&args),
        Some(Command::Plot(args)) => plot(&args),
        Some(Command::Simulate(args)) => simulate(&args),
        Some(Command::Completions { shell }) => Destination::default().print(&completions::script(shell)),
        Some(Command::Man) => Destination::default().write(|out| Ok(manual::write(out)?)),
    }
}

/// Says on standard error what the output has no place for. If even that fails, there is nobody left to tell.
pub fn mention(message: &str) {
    let _ = writeln!(io::stderr(), "linefit: {}", safe(message));
}

/// Where results go: by default, to standard output.
#[derive(Default)]
struct Destination<'a> {
    path: Option<&'a Path>,
    /// The input, which must not be written over.
    origin: Option<&'a Origin>,
}

impl<'a> Destination<'a> {
    fn of(args: &'a OutputArgs, origin: Option<&'a Origin>) -> Self {
        Self { path: args.output.as_deref().filter(|path| path.as_os_str() != "-"), origin }
    }

    fn write(&self, fill: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), Failure>) -> Result<(), Stop> {
        let written = match self.path {
            Some(path) => output::write_file(path, self.origin, fill),
            None => fill(&mut io::stdout()).and_then(|()| Ok(io::stdout().flush()?)),
        };
        let name = self.path.map_or("the output".into(), Path::to_string_lossy);
        written.map_err(|failure| match (failure, self.origin) {
            (Failure::Write(error), _) if error.kind() == io::ErrorKind::BrokenPipe => Stop::ClosedPipe,
            (Failure::Read(error), Some(origin)) => Stop::refused(error, origin),
            (failure, _) => Stop::Data(format!("cannot write {name}: {failure}")),
        })
    }

    fn is_terminal(&self) -> bool {
        self.path.map_or_else(|| io::stdout().is_terminal(), output::is_terminal)
    }

    fn print(&self, text: &str) -> Result<(), Stop> {
        self.write(|out| Ok(out.write_all(text.as_bytes())?))
    }
}

/// A table, and as much of a request as its first rows settled.
struct Loaded {
    table: Table,
    outline: Resolved,
}

/// What a command is about, which says what to parse on the first reading.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    OnePair,
    AllAgainstY,
    AllPairs,
}

impl Subject {
    fn columns(self, outline: &Resolved, source: &Source) -> Vec<usize> {
        match self {
            Self::OnePair => outline.columns_to_parse(source),
            Self::AllAgainstY => outline.columns_to_rank(source),
            Self::AllPairs => pairs::columns_to_parse(source),
        }
    }
}

fn load(input: &InputRequest, request: &Request, subject: Subject) -> Result<Loaded, Stop> {
    let no_input = || Stop::Usage("name a file, or try --sample pizza; --help has examples".into());
    let origin = settings::origin(input).ok_or_else(no_input)?;
    let ticker = Ticker::start();
    let say = |progress: Progress| ticker.say(|| format!("reading: {}", sentences::progress(progress)));
    let source = Source::open(&Input::new(origin.clone()), &input.options(request), |bytes, _| {
        say(Progress { bytes, ..Progress::default() })
    })
    .map_err(|error| Stop::refused(error, &origin))?;
    let refused = |error| Stop::refused(error, &origin);
    let mut source = request.widened(source).map_err(refused)?;
    loop {
        let outline = full_outline(request, &source, subject)?;
        let columns = subject.columns(&outline, &source);
        let table = Table::load_grouped(source, &columns, outline.spec.model.group, |loading| say(loading.progress))
            .map_err(refused)?;
        match table.source().with_late_columns().map_err(refused)? {
            Some(wider) => source = wider,
            None => return Ok(Loaded { table, outline }),
        }
    }
}

/// A command takes every flag, and does not guess at y.
fn full_outline(request: &Request, source: &Source, subject: Subject) -> Result<Resolved, Stop> {
    const MOST_LISTED: usize = 20;
    let outline = request
        .outline(source)
        .and_then(Resolved::in_full)
        .map_err(|refusal| Stop::refused(refusal, source.origin()))?;
    if outline.chosen.is_guess() && subject != Subject::AllPairs {
        let numeric = source.schema().columns.iter().filter(|column| column.is_numeric()).take(MOST_LISTED);
        let names: Vec<&str> = numeric.map(|column| column.name.as_str()).collect();
        return Err(Stop::Usage(format!("say with -y which column to explain: {}", names.join(", "))));
    }
    Ok(outline)
}

pub(super) struct Analysed {
    pub analysis: Arc<Analysis>,
    chosen: Chosen,
}

impl Analysed {
    pub fn new(args: &AnalysisArgs) -> Result<Self, Stop> {
        let Loaded { table, outline } = load(&args.input, &args.request, Subject::OnePair)?;
        let table = Arc::new(table);
        let refused = |refusal| Stop::refused(refusal, table.origin());
        let Resolved { spec, chosen, .. } =
            args.request.complete(&table, outline).and_then(Resolved::in_full).map_err(refused)?;
        let plain = Analysis::new(table.clone(), spec).map_err(refused)?;
        let analysis = if args.mend { plain.mended().map_err(refused)? } else { plain };
        // Only the fit can tell that a quadratic turns. The explorer keeps such a fit, and shows no solution.
        let spec = &analysis.spec;
        if !spec.questions.solve.is_empty() && spec.model.group.is_none() && !analysis.model.can_be_solved() {
            return Err(refused(Mistake::SolvingOnCurve.into()));
        }
        Ok(Self { analysis: Arc::new(analysis), chosen })
    }

    fn destination<'a>(&'a self, args: &'a OutputArgs) -> Destination<'a> {
        Destination::of(args, Some(self.analysis.table.origin()))
    }

    /// For output that has no notes of its own: what was mended, how x was chosen, and any filter on a value that no row has.
    fn mention_surprises(&self) {
        if let Some(found) = self.analysis.known_diagnosis().filter(|found| found.is_applied) {
            mention(&format!("--mend {}", diagnosis::actions(&self.analysis, found)));
        }
        if let Some(message) = sentences::choice(self.chosen, &self.analysis.spec.model, self.analysis.schema()) {
            mention(&message);
        }
        if self.analysis.notes().contains(&Note::OtherTables) {
            mention(&notes::sentence(&self.analysis, Note::OtherTables));
        }
        self.analysis.selection.unknown_values.iter().for_each(|unknown| mention(&unknown.to_string()));
    }
}

fn explore(&Arguments { fit: ref args, ref view, graphics, follow, .. }: &Arguments) -> Result<(), Stop> {
    if let Some(flag) = view.figure.flags().first().filter(|_| args.asks_for_a_report()) {
        return Err(Stop::Usage(format!(
            "{flag} is for one picture, which `linefit plot` draws, and not for a report"
        )));
    }
    if args.asks_for_a_report() || !settings::has_screen() || !tui::has_keyboard() {
        let for_explorer = "--follow is for the explorer, since a report is of the rows that are there now";
        return if follow { Err(Stop::Usage(for_explorer.into())) } else { fit(args) };
    }
    let AnalysisArgs { request, mend, input } = &args.analysis;
    let launch = tui::Launch {
        origin: settings::origin(input).map(|origin| match origin {
            Origin::Stdin if io::stdin().is_terminal() => Origin::Typed(Arc::default()),
            other => other,
        }),
        kept: tui::kept(),
        options: ReadOptions { follow, ..input.options(request) },
        request: request.clone(),
        view: view.options(),
        figure: view.figure.clone(),
        mend: *mend,
        style: args.output.style(),
        graphics,
    };
    match tui::run(launch).map_err(|error| Stop::Data(format!("the terminal failed: {error}")))? {
        tui::Farewell::Nothing => Ok(()),
        tui::Farewell::Failed(message) => Err(Stop::Data(message)),
        tui::Farewell::Changed(lines) => Destination::default().print(&lines),
    }
}

fn fit(args: &FitArgs) -> Result<(), Stop> {
    let format = args.output.format(args.format, &Format::REPORTS)?;
    let analysed = Analysed::new(&args.analysis)?;
    let report = Report::new(analysed.analysis.clone(), analysed.chosen, &args.sections());
    analysed.destination(&args.output).print(&report::render(&report, format, args.output.style()))?;
    if matches!(format, Format::R | Format::Arguments) {
        analysed.mention_surprises();
    }
    Ok(())
}

fn write_rows(args: &RowsArgs) -> Result<(), Stop> {
    args.output.format(args.format, &[Format::Csv])?;
    let analysed = Analysed::new(&args.analysis)?;
    let analysis = &analysed.analysis;
    analysed.mention_surprises();
    if analysis.filters_drop_all_unknowns() {
        mention(
            "--where drops every row that has y and no x, so none is solved; --standards picks the line's rows and keeps them",
        );
    }
    if args.unknowns {
        if let Some(reason) = present::calibration::why_no_unknowns(analysis, Means::Flags) {
            return Err(Stop::Data(reason));
        }
        return analysed.destination(&args.output).write(|out| report::calibration::write_unknowns(analysis, out));
    }
    let ticker = if args.output.goes_to_terminal() { Ticker::silent() } else { Ticker::start() };
    let watch =
        |rows: usize| ticker.say(|| format!("writing: {} of {} rows", count(rows), count(analysis.table.rows())));
    analysed.destination(&args.output).write(|out| rows::write(analysis, args.extras(), out, watch))
}

fn groups(args: &GroupsArgs) -> Result<(), Stop> {
    let format = args.output.format(args.format, &Format::GROUPS)?;
    if args.analysis.request.group.is_none() {
        return Err(Stop::Usage("say with --group which column names the groups".into()));
    }
    let analysed = Analysed::new(&args.analysis)?;
    let analysis = &analysed.analysis;
    if analysis.spec.questions.hypothesis.is_some() {
        return Err(Stop::Usage(
            "--null-slope and --alternative test the pooled line, which `linefit fit` reports".into(),
        ));
    }
    let table = report::groups::render(analysis, format, args.output.style());
    analysed.destination(&args.output).write(|out| Ok(out.write_all(&table)?))?;
    analysed.mention_surprises();
    for note in analysis.group_notes().into_iter().filter(|note| matches!(note, Note::MissingGroup(_))) {
        mention(&notes::sentence(analysis, note));
    }
    Ok(())
}

fn rank(args: &RankArgs) -> Result<(), Stop> {
    let format = args.list.output.format(args.list.format, &[Format::Text, Format::Json])?;
    let request = Request {
        y: args.y.clone(),
        y_transform: Some(args.y_transform),
        rows: args.list.rows.clone(),
        ..Request::default()
    };
    let Loaded { table, outline } = load(&args.list.input, &request, Subject::AllAgainstY)?;
    let ranking = Ranking::new(&table, &outline.spec).map_err(|refusal| Stop::refused(refusal, table.origin()))?;
    let y = names::transformed(table.name(outline.spec.model.y), args.y_transform);
    let list = match format {
        Format::Json => json::rank(&ranking, table.schema()),
        _ => text::rank(&ranking, table.schema(), &y, args.list.output.style()),
    };
    Destination::of(&args.list.output, Some(table.origin())).print(&list)?;
    ranking.unknown_values.iter().for_each(|unknown| mention(&unknown.to_string()));
    Ok(())
}

fn all_pairs(args: &ListArgs) -> Result<(), Stop> {
    let format = args.output.format(args.format, &[Format::Text, Format::Json])?;
    let request = Request { rows: args.rows.clone(), ..Request::default() };
    let Loaded { table, outline } = load(&args.input, &request, Subject::AllPairs)?;
    let (schema, rows) = (table.schema(), &outline.spec.rows);
    let refused = |refusal| Stop::refused(refusal, table.origin());
    let columns = pairs::candidates(schema);
    let overview = pairs::survey(&table, rows, &columns, |_| ()).map_err(refused)?;
    for column in columns.into_iter().filter(|&column| overview.place_of(column).is_none()) {
        if let Err(error) = table.column_without(column, &rows.missing) {
            mention(&format!("left out: {error}"));
        }
    }
    if overview.pairs.is_empty() {
        return Err(Stop::Data("a pair needs two numeric columns, and this table has fewer".into()));
    }
    let list = match format {
        Format::Json => report::pairs::as_json(&overview, schema),
        _ => report::pairs::as_text(&overview, schema, args.output.style()),
    };
    Destination::of(&args.output, Some(table.origin())).print(&list)?;
    overview.unknown_values.iter().for_each(|unknown| mention(&unknown.to_string()));
    Ok(())
}

fn plot(args: &PlotArgs) -> Result<(), Stop> {
    let format = args.output.format(args.format, &Format::FIGURES)?;
    if format == Format::Png && Destination::of(&args.output, None).is_terminal() {
        return Err(Stop::Usage("a terminal cannot show a PNG; name a file, as in -o plot.png".into()));
    }
    let analysed = Analysed::new(&args.analysis)?;
    args.view.check_log_axes(&analysed.analysis)?;
    let drawing = Drawing {
        analysis: analysed.analysis.clone(),
        options: args.view.options(),
        titles: args.view.figure.titles(),
        size: args.size,
    };
    let picture = drawing.render(format, args.output.style()).map_err(|error| Stop::Data(error.to_string()))?;
    analysed.destination(&args.output).write(|out| Ok(out.write_all(&picture.bytes)?))?;
    picture.warning.iter().for_each(|warning| mention(warning));
    analysed.mention_surprises();
    Ok(())
}

fn seed_from_the_clock() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.subsec_micros().into())
}

fn draw_samples(experiment: &Experiment, wanted: u64) -> Tallies {
    let ticker = Ticker::start();
    let mut tallies = Tallies::default();
    while tallies.samples < wanted {
        let batch = experiment.next_batch(tallies.samples, wanted);
        tallies = tallies.merge(batch);
        ticker.say(|| format!("drawing: {} of {} samples", count(tallies.samples as usize), count(wanted as usize)));
    }
    tallies
}

fn simulate(args: &SimulateArgs) -> Result<(), Stop> {
    let format = args.output.format(args.format, &[Format::Text, Format::Json])?;
    let truth = Truth {
        line: StraightLine { intercept: args.intercept, slope: args.slope },
        sigma: args.sigma,
        x: args.design.clone(),
        errors: args.errors,
        level: args.level,
        seed: args.seed.unwrap_or_else(seed_from_the_clock),
    };
    let experiment = Experiment::new(truth)
        .map_err(|_| Stop::Usage("--x needs at least three values, and they must not all be the same".into()))?;
    let tallies = draw_samples(&experiment, args.samples);
    let results = match format {
        Format::Json => json::simulation(&experiment, &tallies),
        _ => text::simulation(&experiment, &tallies, args.output.style()),
    };
    Destination::of(&args.output, None).print(&results)
}
