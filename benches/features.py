"""Every section, model, view and format, at each size, and against R at a million rows."""

import re
import shutil
import subprocess

from files import MILLION, Files
from measure import Screen, in_turn, ms, once, table

SIZES = [20, 100_000, MILLION, 10 * MILLION]
LINE = "m <- lm(y ~ x, d)"
TABLE = "print(summary(m)); print(confint(m))"
CHECKS = (
    "anova(m, lm(y ~ poly(x, 3), d)); lmtest::bptest(m); lmtest::gqtest(m, order.by = d$x); lmtest::dwtest(m, exact = FALSE); "
    "e <- resid(m); mean(e^3); mean(e^4); mean(abs(rstandard(m)) < 2); which.max(cooks.distance(m)); max(abs(rstudent(m)))"
)
# The slope, its jackknife error, and Bland and Altman's figures.
DEMING = (
    "slope <- function(xx, yy, xy) (yy - xx + sqrt((yy - xx)^2 + 4 * xy^2)) / (2 * xy); "
    "n <- nrow(d); u <- d$x - mean(d$x); v <- d$y - mean(d$y); less <- function(p) sum(p) - p * n / (n - 1); "
    "b <- slope(less(u * u), less(v * v), less(u * v)); a <- mean(d$y) - v / (n - 1) - b * (mean(d$x) - u / (n - 1)); "
    "print(c(slope(sum(u * u), sum(v * v), sum(u * v)), sd(b), sd(a))); t.test(d$y - d$x)"
)
YORK = (
    "misfit <- function(b) { v <- d$w^2 * (1 + b^2); e <- d$y - b * d$x; sum((e - weighted.mean(e, 1 / v))^2 / v) }; "
    "print(optimize(misfit, c(0, 5), tol = 1e-9))"
)
BRIEF = "--show coefficients,summary"
PLOTS = {
    "fit": "plot(d$x, d$y, pch = '.'); abline(m)",
    "residuals": "plot(d$x, rstandard(m), pch = '.')",
    "fitted": "plot(fitted(m), resid(m), pch = '.')",
    "qq": "qqnorm(rstandard(m), pch = '.')",
    "histogram": "hist(rstandard(m))",
    "scale": "plot(fitted(m), sqrt(abs(rstandard(m))), pch = '.')",
    "order": "plot(rstandard(m), pch = '.')",
    "leverage": "plot(hatvalues(m), rstandard(m), pch = '.')",
    "cooks": "plot(cooks.distance(m), pch = '.')",
    "difference": "plot((d$x + d$y) / 2, d$y - d$x, pch = '.')",
}

# The command, and the same in R. Kendall's τ and Theil–Sen take R O(n²), so it is spared them.
# CR2 takes it the square of a cluster's size, so its clustered errors are the cheaper CR1.
COMMANDS = [
    (f"fit {BRIEF}", f"{LINE}; {TABLE}"),
    ("fit", f"{LINE}; {TABLE}; anova(m); cor.test(d$x, d$y); {CHECKS}"),
    ("fit --show anova,correlation --null-slope 2 --predict 5 --solve 99", f"{LINE}; anova(m); cor.test(d$x, d$y); predict(m, data.frame(x = 5), interval = 'prediction')"),
    ("fit --show ranks", "cor.test(d$x, d$y, method = 'spearman', exact = FALSE)"),
    ("fit --show alternatives", None),
    ("fit --show working", f"{LINE}; table(d$x > mean(d$x), d$y > mean(d$y)); sum(resid(m) * d$x); sum(resid(m) * fitted(m))"),
    (f"fit {BRIEF} --x-transform log --y-transform log", f"m <- lm(log(y) ~ log(x), d); {TABLE}"),
    (f"fit {BRIEF} --degree 3", f"m <- lm(y ~ poly(x, 3, raw = TRUE), d); {TABLE}"),
    (f"fit {BRIEF} --degree 10", f"m <- lm(y ~ poly(x, 10), d); {TABLE}"),
    (f"fit {BRIEF} --no-intercept", f"m <- lm(y ~ 0 + x, d); {TABLE}"),
    (f"fit {BRIEF} --weights w", f"m <- lm(y ~ x, d, weights = w); {TABLE}"),
    (f"fit {BRIEF} --se hc3", f"{LINE}; sandwich::vcovHC(m, 'HC3')"),
    (f"fit {BRIEF} --se hac", f"{LINE}; sandwich::NeweyWest(m, lag = 30, prewhite = FALSE, adjust = TRUE)"),
    (f"fit {BRIEF} --se hc4", f"{LINE}; sandwich::vcovHC(m, 'HC4')"),
    (f"fit {BRIEF} --cluster kind", f"{LINE}; sandwich::vcovCL(m, cluster = d$kind)"),
    (f"fit {BRIEF} --adjust w --adjust kind", f"m <- lm(y ~ x + w + kind, d); {TABLE}"),
    (f"fit {BRIEF} --differences", f"m <- lm(diff(y) ~ diff(x), d); {TABLE}"),
    (f"fit {BRIEF} --method robust", "print(summary(robustbase::lmrob(y ~ x, d)))"),
    (f"fit {BRIEF} --method ar1", None),
    (f"fit {BRIEF} --method deming", DEMING),
    (f"fit {BRIEF} --method passing-bablok", None),
    (f"fit {BRIEF} --y-error w", f"m <- lm(y ~ x, d, weights = 1 / w^2); {TABLE}"),
    (f"fit {BRIEF} --y-error w --x-error w", YORK),
    ("fit --show diagnosis", None),
    (f"fit {BRIEF} --mend", None),
    (f"fit {BRIEF} --show calibration", None),
    (f"fit {BRIEF} -x x/w -y log(y)", f"m <- lm(log(y) ~ I(x / w), d); {TABLE}"),
    (f"fit {BRIEF} --last 10 --alternative less", None),
    (f"fit {BRIEF} --group kind", f"{LINE}; anova(m, lm(y ~ x + kind, d), lm(y ~ x * kind, d))"),
    (f"fit {BRIEF} --where kind!=online --exclude 2-4", f"m <- lm(y ~ x, d[-(2:4), ], subset = kind != 'online'); {TABLE}"),
    ("fit --format html", f"{LINE}; {TABLE}; {CHECKS}; " + "; ".join(PLOTS[view] for view in ["fit", "residuals", "scale", "order", "qq", "leverage"])),
    ("fit --format markdown", f"{LINE}; {TABLE}; {CHECKS}"),
    ("fit --format r", None),
    ("rank", "for (k in c('x', 'w')) cor.test(d[[k]], d$y)"),
    ("groups --group kind --solve 99", "for (part in split(d, d$kind)) print(confint(lm(y ~ x, part)))"),
    ("pairs", "cor(d[1:3]); combn(3, 2, function(k) summary(lm(d[[k[2]]] ~ splines::ns(d[[k[1]]], 4)))$r.squared)"),
    ("rows", f"{LINE}; write.csv(cbind(d, fitted(m), resid(m), hatvalues(m), rstandard(m), rstudent(m), cooks.distance(m), dffits(m)), '/dev/null')"),
    ("rows --show loess", None),
    *((f"plot --view {view}", f"{LINE}; {code}") for view, code in PLOTS.items()),
    ("plot --log-x --log-y", f"{LINE}; plot(d$x, d$y, pch = '.', log = 'xy')"),
    ("plot --format png", f"{LINE}; {PLOTS['fit']}"),
    ("plot --format svg", f"{LINE}; svg(tempfile()); {PLOTS['fit']}"),
]

# What is timed, its keys, and the keys that go back. The time runs until the last result is on screen, checks included.
KEYS = [
    ("exclude a row", "e", "u"),
    ("rank the columns", "x", "\x1b"),
    ("rank the transforms", "t", "\x1b"),
    ("degree 3", "mdegree 3\r", "u"),
    ("weights 1/x²", "m1/x^2\r", "u"),
    ("HC3 errors", "mhc3\r", "u"),
    ("Newey–West errors", "mnewey\r", "u"),
    ("a robust line", "mrobust\r", "u"),
    ("AR(1) errors", "mar(1)\r", "u"),
    ("groups", ":group\r\r", "u"),
    ("predict", "p5\r", "u"),
    ("filter", "fx>50\r", "u"),
    ("other lines and ranks", "o", "o"),
    ("zoom a plot", "+", "0"),
    ("the working", "w", "\x1b"),
    ("search", "/online\r", "\x1b"),
    ("sort by Cook's distance", "s\r", "srow\r"),
    ("sort by text", "skind\r", "srow\r"),
    ("Q–Q view", "rr", "RR"),
    ("a log axis", "X", "X"),
    ("Deming's line", "mdeming\r", "u"),
    ("all pairs", "A", "\x1b"),
    ("the table of groups", "B\r", "\x1b"),
]


def in_r(path: str, code: str | None, reader: str = "data.table::fread(path)") -> float | None:
    if code is None or not shutil.which("Rscript"):
        return None
    script = f"pdf(NULL); path <- '{path}'; d <- as.data.frame({reader}); invisible({{{code}}})"
    try:
        return once(["Rscript", "-e", script.replace("pdf(NULL)", "png(tempfile())")], keep=False).seconds
    except subprocess.CalledProcessError:
        return None


def run(binary: str, files: Files) -> None:
    paths, header = [*map(files.featured, SIZES), files.wide(1000, 10_000)], ["20", "100,000", "1M", "10M", "10,000 × 1,000"]
    rows = []
    for words, code in COMMANDS:
        name, *flags = words.split()
        columns = {"rank": ["-y", "y"], "pairs": []}.get(name, ["-x", "x", "-y", "y"])
        usable = paths[:-1] if re.search(r"\b(w|kind)\b", words) else paths
        times = [run.seconds for run in in_turn([[binary, name, path, *columns, *flags] for path in usable], 3, keep=False)]
        peer = in_r(paths[2], code)
        cells = [*map(ms, times), "", ""][: len(paths)]
        rows.append([f"`{words.replace(' ' + BRIEF, ' …')}`", *cells, *([ms(peer), f"{peer / times[2]:.0f}×"] if peer else ["", ""])])
    table(f"The commands, in ms by rows (… is `{BRIEF}`)", ["", *header, "R at 1M", "Ratio"], rows)

    rows = [[name] for name, _, _ in KEYS]
    for path in paths:
        with Screen([binary, path, "-x", "x", "-y", "y"]) as own:
            own.settle()
            for row, (name, keys, back) in zip(rows, KEYS):
                usable = path != paths[-1] or name not in ("groups", "sort by text", "the table of groups")
                row.append(ms(own.press(keys).settle()[-1][0]) if usable else "")
                if usable:
                    own.press(back).settle()
    table("The explorer, in ms until the last result is on screen", ["", *header], rows)

    simulate = [binary, "simulate", "--samples", "1000000", "--seed", "1"]
    table("The sampling lab", ["", "ms"], [["A million samples of 11 rows", ms(in_turn([simulate], 3)[0].seconds)]])
