//! Markup in which anything that is not already markup is escaped.

use std::fmt::Display;

use axum::response::{self, IntoResponse, Response};

#[derive(Debug, Default)]
pub struct Html(String);

/// As `format!`, for a template of our own. `concat!` stops a template from capturing a variable,
/// so every value passes through [`Fragment`].
macro_rules! html {
    ($template:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::web::html::Html::trusted(format!(
            concat!($template),
            $($name = $crate::web::html::Fragment::into_markup($value)),*
        ))
    };
}
pub(super) use html;

impl Html {
    /// For [`html!`] alone.
    pub fn trusted(markup: String) -> Self {
        Self(markup)
    }

    pub fn text(text: impl Display) -> Self {
        Self(text.into_markup())
    }
}

impl FromIterator<Html> for Html {
    fn from_iter<I: IntoIterator<Item = Html>>(parts: I) -> Self {
        Self(parts.into_iter().map(|part| part.0).collect())
    }
}

impl IntoResponse for Html {
    fn into_response(self) -> Response {
        response::Html(self.0).into_response()
    }
}

/// What can go between tags, or in a quoted attribute.
pub trait Fragment {
    fn into_markup(self) -> String;
}

impl Fragment for Html {
    fn into_markup(self) -> String {
        self.0
    }
}

impl<T: Display> Fragment for T {
    fn into_markup(self) -> String {
        let escapes =
            [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;"), ('\'', "&#39;")];
        escapes.into_iter().fold(self.to_string(), |text, (c, entity)| text.replace(c, entity))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_is_escaped_once_however_deep_it_is_nested() {
        let inner = html!("<b>{text}</b>", text = "<i>&");
        let outer = html!("<p title='{title}'>{inner}</p>", title = "'\"", inner = inner);
        assert_eq!(outer.0, "<p title='&#39;&quot;'><b>&lt;i&gt;&amp;</b></p>");
    }
}
