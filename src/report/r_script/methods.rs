//! The part of the script that fits a line by another method than least squares, and leaves its coefficients in `b`.

use super::predictions;
use super::syntax::transformed;
use crate::analysis::Analysis;
use crate::present::number::exact;

/// Leaves x and y on the model's scale, and the level of the intervals.
pub fn variables(analysis: &Analysis) -> String {
    let spec = analysis.spec.model.for_answers();
    format!(
        "x <- {}\ny <- {}\nlevel <- {}\n",
        transformed("d$x", spec.x_transform),
        transformed("d$y", spec.y_transform),
        exact(analysis.spec.questions.level)
    )
}

const ROBUST: &str = "\
# The MM line. Its start is random, so it agrees with linefit's only to a small part of a standard error.
set.seed(1)
m <- robustbase::lmrob(y ~ x, k.max = 2000, max.it = 500)
print(summary(m))
b <- coef(m)
print(confint(m, level = level))
";

const AR1: &str = "\
# Generalised least squares at each rho, weighted by restricted likelihood under a prior that is even in arcsin(rho)
n <- length(y)
at <- sapply(sin(pi * ((1:2000 - 0.5) / 2000 - 0.5)), function(rho) {
  whiten <- function(v) c(sqrt(1 - rho^2) * v[1], v[-1] - rho * v[-n])
  design <- cbind(whiten(rep(1, n)), whiten(x - mean(x)))
  m <- lm.fit(design, whiten(y))
  sse <- sum(m$residuals^2)
  back <- rbind(c(1, -mean(x)), c(0, 1))
  se <- sqrt(diag(back %*% chol2inv(qr.R(m$qr)) %*% t(back)) * sse / (n - 2))
  c(back %*% m$coefficients, se, log(1 - rho^2) / 2 - sum(log(abs(diag(qr.R(m$qr))))) - (n - 2) / 2 * log(sse))
})
weight <- proportions(exp(at[5, ] - max(at[5, ])))
mixture_quantile <- function(term, p) {
  below <- function(value) sum(weight * pt((value - at[term, ]) / at[term + 2, ], n - 2)) - p
  best <- which.max(weight)
  uniroot(below, at[term, best] + c(-1, 1) * at[term + 2, best], extendInt = \"upX\", tol = 1e-9 * at[term + 2, best])$root
}
table <- outer(c(intercept = 1, x = 2), c(estimate = 0.5, low = (1 - level) / 2, high = (1 + level) / 2), Vectorize(mixture_quantile))
print(table)
b <- table[, \"estimate\"]
";

pub fn robust(analysis: &Analysis) -> String {
    variables(analysis) + ROBUST + &predictions::code(analysis)
}

pub fn ar1(analysis: &Analysis) -> String {
    variables(analysis) + AR1 + &predictions::code(analysis)
}
