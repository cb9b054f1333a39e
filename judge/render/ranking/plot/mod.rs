//! A race as a picture: bars for one n, and curves for several.

mod bars;
mod canvas;
mod curves;
mod page;

pub use page::svg;
