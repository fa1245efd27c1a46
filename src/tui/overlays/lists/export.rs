//! What to export, and the questions that saving can raise.

use super::menu::{List, Listing, Menu};
use super::picker::item;
use crate::data::Origin;
use crate::plot::ViewOptions;
use crate::report::Format;
use crate::tui::jobs::{Export, Product};
use crate::tui::overlays::overlay::{Next, Overlay};
use crate::tui::overlays::prompt::{Prompt, Question};
use crate::tui::session::Session;
use crate::tui::workspace::Workspace;

pub const ARGUMENTS: Product = Product::Report(Format::Arguments);

/// With a name made from the data's.
pub fn ask_for_path(product: Product, workspace: &Workspace) -> Next {
    let Some(session) = &workspace.session else { return Next::Close };
    let stem = match session.table.origin() {
        Origin::Stdin => "linefit".to_owned(),
        origin => origin.name().split('.').next().unwrap_or_default().to_owned(),
    };
    let part = match product {
        Product::Report(Format::Arguments) => "analysis",
        Product::Report(_) => "report",
        Product::Picture(options) => options.view.name(),
        Product::Rows => "rows",
    };
    Next::Open(Prompt::with_answer(Question::Path(product), format!("{stem}-{part}.{}", product.format().extension())))
}

pub struct Products;

impl List for Products {
    type Choice = Product;

    fn listing(&self, session: Option<&Session>) -> Option<Listing<Product>> {
        let offer =
            |label: &str, product: Product| item(format!("{label} (.{})", product.format().extension()), "", product);
        let picture = |options: ViewOptions| {
            offer(&format!("Picture of the {} view", options.view.name()), Product::Picture(options))
        };
        let items = [
            offer("Report with plots, for a browser or print", Product::Report(Format::Html)),
            offer("Report in Markdown", Product::Report(Format::Markdown)),
            offer("Report as text", Product::Report(Format::Text)),
            picture(session?.fit.options),
            picture(session?.residuals.options),
            offer("Rows with their diagnostics", Product::Rows),
            offer("R script that repeats the fit", Product::Report(Format::R)),
            offer("Results as JSON", Product::Report(Format::Json)),
            offer("Arguments that open this again", ARGUMENTS),
        ];
        Some(Listing::new("Export", items))
    }

    fn choose(&self, product: Product, workspace: &mut Workspace) -> Next {
        ask_for_path(product, workspace)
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
