//! What to export, and the questions that saving can raise.

use super::menu::{List, Listing, Menu};
use super::picker::item;
use crate::data::Origin;
use crate::report::Format;
use crate::request::FigureRequest;
use crate::tui::jobs::{Export, Product};
use crate::tui::overlays::overlay::{Next, Overlay};
use crate::tui::overlays::prompt::Prompt;
use crate::tui::overlays::question::{Caption, Question};
use crate::tui::pane::PlotPane;
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

pub const ARGUMENTS: Product = Product::Report(Format::Arguments);

pub fn ask_for_path(product: Product, workspace: &Workspace) -> Next {
    path_prompt(product, workspace).map_or(Next::Close, |prompt| Next::Open(Box::new(prompt)))
}

/// With a name made from the data's.
pub fn path_prompt(product: Product, workspace: &Workspace) -> Option<Prompt> {
    let session = workspace.session.as_ref()?;
    let stem = match session.table.origin() {
        Origin::Stdin => "linefit".to_owned(),
        Origin::Typed(draft) if draft.saved_as.get().is_none() => "typed".to_owned(),
        origin => origin.name().split('.').next().unwrap_or_default().to_owned(),
    };
    let part = match product {
        Product::Report(Format::Arguments) => "analysis",
        Product::Report(_) => "report",
        Product::Picture(options, _) => options.view.name(),
        Product::Data => "data",
        Product::Rows => "rows",
        Product::Unknowns => "unknowns",
    };
    let path = match workspace.editing.as_ref().and_then(|editing| editing.last_path.as_ref()) {
        Some(last) if product == Product::Data => last.to_string_lossy().into_owned(),
        _ => format!("{stem}-{part}.{}", product.format().extension()),
    };
    Some(Prompt::new(Question::Path(product), path))
}

pub struct Products;

#[derive(Clone, Copy, PartialEq)]
pub enum Offer {
    Product(Product),
    Captions,
}

impl List for Products {
    type Choice = Offer;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<Offer>> {
        let session = session?;
        let offer = |label: &str, product: Product| {
            item(format!("{label} (.{})", product.format().extension()), "", Offer::Product(product))
        };
        let picture = |pane: PlotPane| {
            let options = session.view_options(pane);
            let label = format!("Picture of the {} view (.png, .svg)", options.view.name());
            item(label, "", Offer::Product(Product::Picture(options, Format::Png)))
        };
        let items = [
            offer("Report with plots, for a browser or print", Product::Report(Format::Html)),
            offer("Report in Markdown", Product::Report(Format::Markdown)),
            offer("Report as text", Product::Report(Format::Text)),
            picture(PlotPane::Fit),
            picture(PlotPane::Residuals),
            offer("Rows with their diagnostics", Product::Rows),
            offer("R script that repeats the fit", Product::Report(Format::R)),
            offer("Results as JSON", Product::Report(Format::Json)),
            offer("Arguments that open this again", ARGUMENTS),
            item("Set the title and labels for pictures", "", Offer::Captions),
        ];
        let mut items = Vec::from(items);
        if session.analysis().is_some_and(|analysis| analysis.has_unknowns_to_list()) {
            items.insert(1, offer("Unknowns, read off the line", Product::Unknowns));
        }
        if matches!(session.table.origin(), Origin::Typed(_)) {
            items.insert(1, offer("The data as you typed it", Product::Data));
        }
        Some(Listing::new("Export", items))
    }

    fn choose(&self, offer: Offer, workspace: &mut Workspace) -> Next {
        match offer {
            Offer::Product(product) => ask_for_path(product, workspace),
            Offer::Captions => Next::Open(Menu::open(Captions, workspace.session.as_ref())),
        }
    }
}

/// The words of an exported picture.
struct Captions;

#[derive(Clone, Copy, PartialEq)]
enum Wording {
    Caption(Caption),
    RowNames,
    Automatic,
}

impl List for Captions {
    type Choice = Wording;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<Wording>> {
        let figure = &session?.figure;
        let caption = |caption: Caption, words: &Option<String>| {
            let now = words.as_deref().map_or("automatic", |words| if words.is_empty() { "none" } else { words });
            item(caption.name(), now, Wording::Caption(caption))
        };
        let items = [
            caption(Caption::Title, &figure.title),
            caption(Caption::XLabel, &figure.x_label),
            caption(Caption::YLabel, &figure.y_label),
            item("Names of the extreme rows", if figure.no_labels { "hidden" } else { "shown" }, Wording::RowNames),
            item("Make them all automatic again", "", Wording::Automatic),
        ];
        Some(Listing::new("Title and labels for pictures", items))
    }

    fn choose(&self, wording: Wording, workspace: &mut Workspace) -> Next {
        let Some(Session { figure, .. }) = &mut workspace.session else { return Next::Close };
        match wording {
            Wording::Caption(caption) => {
                let words = caption.of(figure).clone().unwrap_or_default();
                return Next::Open(Prompt::with_answer(Question::Caption(caption), words));
            }
            Wording::RowNames => figure.no_labels = !figure.no_labels,
            Wording::Automatic => {
                *figure = FigureRequest { log_x: figure.log_x, log_y: figure.log_y, ..FigureRequest::default() }
            }
        }
        Next::Close
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
}

/// A file has the name that an export was to have.
struct Replace(Export);

pub fn offer_to_replace(export: Export) -> Box<dyn Overlay> {
    Menu::open(Replace(export), None)
}

impl List for Replace {
    type Choice = Answer;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Answer>> {
        let Self(export) = self;
        let answers = [item("No, choose another name", "", Answer::No), item("Yes, replace it", "", Answer::Yes)];
        Some(Listing::new(format!("Replace {}?", export.path.display()), answers))
    }

    fn choose(&self, answer: Answer, workspace: &mut Workspace) -> Next {
        let Self(export) = self;
        if answer == Answer::No {
            return Next::Open(Prompt::with_answer(
                Question::Path(export.product),
                export.path.to_string_lossy().into_owned(),
            ));
        }
        workspace.exports.push_back(Export { replace: true, ..export.clone() });
        Next::Close
    }
}

/// On the way out, where the command that reopens the analysis is too long to paste.
struct SaveArguments;

pub fn offer_to_save_arguments() -> Box<dyn Overlay> {
    Menu::open(SaveArguments, None)
}

impl List for SaveArguments {
    type Choice = Answer;

    fn listing(&self, _: Option<&Session>) -> Option<Listing<Answer>> {
        let answers = [
            item("Save its arguments in a file, and quit", "", Answer::Yes),
            item("Print it all the same, and quit", "", Answer::No),
        ];
        Some(Listing::new("The command that opens this again is very long", answers))
    }

    fn choose(&self, answer: Answer, workspace: &mut Workspace) -> Next {
        if answer == Answer::Yes { ask_for_path(ARGUMENTS, workspace) } else { Next::Close }
    }
}
