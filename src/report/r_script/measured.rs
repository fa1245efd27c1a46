//! The part of the script that fits Deming's or Passing and Bablok's line, or a fit to error bars, and leaves it in `b`.

use super::methods::variables;
use super::syntax::transformed;
use crate::analysis::{Analysis, FitMethod, Transform};
use crate::present::number::exact;

const DEMING: &str = "\
# Deming's line from the sums of squares, and again without each row for the jackknife
deming <- function(mx, my, sxx, syy, sxy) {
  excess <- syy - ratio * sxx
  root <- sqrt(excess^2 + 4 * ratio * sxy^2)
  slope <- ifelse(excess >= 0, (excess + root) / (2 * sxy), 2 * ratio * sxy / (root - excess))
  cbind(intercept = my - slope * mx, x = slope)
}
n <- length(x)
u <- x - mean(x)
v <- y - mean(y)
b <- deming(mean(x), mean(y), sum(u^2), sum(v^2), sum(u * v))[1, ]
without <- function(products) sum(products) - products * n / (n - 1)
each <- deming(mean(x) - u / (n - 1), mean(y) - v / (n - 1), without(u^2), without(v^2), without(u * v))
se <- apply(each, 2, sd) * (n - 1) / sqrt(n)
critical <- qt((1 + level) / 2, n - 2)
";

const PASSING_BABLOK: &str = "\
# Passing and Bablok (1983). R lists every pair, so it cannot do this for many rows.
n <- length(x)
if (n > 10000) stop(\"base R cannot hold the slopes of all these pairs\")
# Rounding keeps the ties of the decimals that were written.
change <- function(v) round(unlist(lapply(seq_len(n - 1), function(i) v[-(1:i)] - v[i])), 13 - floor(log10(max(abs(v), 1e-290))))
slopes <- change(y) / change(x)
direction <- if (sum(sign(slopes[is.finite(slopes)])) < 0) -1 else 1
slopes <- sort(direction * slopes)
slopes <- slopes[abs(slopes + 1) > 1e-14]
count <- length(slopes)
ranked <- function(rank) direction * slopes[rank + sum(slopes < -1)]
slope <- mean(ranked(c(ceiling(count / 2), floor(count / 2) + 1)))
b <- c(intercept = median(y - slope * x), x = slope)
print(b, digits = 15)
first <- floor((count - qnorm((1 + level) / 2) * sqrt(n * (n - 1) * (2 * n + 5) / 18)) / 2 + 0.5)
if (first >= 1) {
  ends <- range(ranked(c(first, count + 1 - first)))
  print(rbind(x = ends))
  # Where x has both signs, linefit takes the intercept's interval from its band, which this script lacks.
  if (min(x) >= 0 || max(x) <= 0) print(rbind(intercept = range(b[1], sapply(ends, function(slope) median(y - slope * x)))))
}
";

const YORK: &str = "\
# York and others (2004). The best of many directions starts the search for the zero of his equation.
at <- function(slope) {
  w <- 1 / (sy^2 + slope^2 * sx^2)
  intercept <- weighted.mean(y - slope * x, w)
  e <- y - intercept - slope * x
  adjusted <- x + w * slope * sx^2 * e
  centre <- weighted.mean(adjusted, w)
  spread <- sum(w * (adjusted - centre)^2)
  list(b = c(intercept = intercept, x = slope), se = sqrt(c(1 / sum(w) + centre^2 / spread, 1 / spread)),
       chi2 = sum(w * e^2), gradient = -sum(w * (adjusted - centre) * e))
}
unit <- max(sd(y), sy) / sd(x)
angles <- pi * (1:720 - 360.5) / 720
best <- angles[which.min(sapply(unit * tan(angles), function(slope) at(slope)$chi2))]
m <- at(unit * tan(uniroot(function(angle) at(unit * tan(angle))$gradient, best + c(-1, 1) * pi / 720, tol = 1e-15)$root))
b <- m$b
se <- m$se
chi2 <- m$chi2
";

const KNOWN_ERRORS: &str = "\
# Weights of 1/sd^2. The errors are not rescaled by the scatter, as those of lm would be.
m <- lm.wfit(outer(x, powers, `^`), y, 1 / sy^2, tol = 1e-14)
b <- setNames(m$coefficients, paste0(\"x^\", powers))
se <- sqrt(diag(chol2inv(qr.R(m$qr))))
chi2 <- sum((m$residuals / sy)^2)
";

const CHI_SQUARED: &str = "\
df <- length(y) - length(b)
print(c(chi_squared = chi2, df = df, p = pchisq(chi2, df, lower.tail = FALSE)))
critical <- qnorm((1 + level) / 2)
";

const TABLE: &str = "print(cbind(estimate = b, se, low = b - critical * se, high = b + critical * se), digits = 10)\n";

const AGREEMENT: &str = "\
# Bland and Altman's bias and limits of agreement
apart <- y - x
print(c(bias = mean(apart), mean(apart) + c(low = -1, high = 1) * qt((1 + level) / 2, n - 1) * sd(apart) / sqrt(n),
        mean(apart) + c(lower_limit = -1, upper_limit = 1) * qnorm((1 + level) / 2) * sd(apart)))
";

/// Leaves the errors of `x` or `y`, on the model's scale, in `sx` or `sy`.
fn errors(variable: &str, transform: Transform) -> String {
    match transform {
        Transform::None => format!("s{variable} <- d$s{variable}\n"),
        _ => format!(
            "s{variable} <- d$s{variable} * abs(eval(D(quote({}), \"{variable}\"), d))\n",
            transformed(variable, transform)
        ),
    }
}

pub fn code(analysis: &Analysis) -> String {
    let spec = &analysis.spec.model;
    let y_errors = errors("y", spec.y_transform);
    let fit = match spec.method {
        FitMethod::Deming => format!("ratio <- {}\n{DEMING}{TABLE}", exact(spec.ratio.unwrap_or(1.0))),
        FitMethod::PassingBablok => PASSING_BABLOK.to_owned(),
        _ if spec.errors.x.is_some() => {
            format!("{}{y_errors}{YORK}{CHI_SQUARED}{TABLE}", errors("x", spec.x_transform))
        }
        _ => {
            let powers = spec.powers();
            format!("{y_errors}powers <- {}:{}\n{KNOWN_ERRORS}{CHI_SQUARED}{TABLE}", powers.start(), powers.end())
        }
    };
    let agreement = if spec.compares_methods() { AGREEMENT } else { "" };
    variables(analysis) + &fit + agreement + &super::predictions::code(analysis)
}
