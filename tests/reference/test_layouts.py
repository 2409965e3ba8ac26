"""Simulated results, laid out and rounded as other programs write them, must come back as they
were made: with the right statistic and standard error, or else with p alone and no intervals."""

import re

import numpy as np
import pytest
from scipy import stats

from harness import ROOT, post


class Value(float):
    """Adds a format: {p:<.4f} writes a p below the last digit as a bound."""

    def __format__(self, spec):
        if spec.startswith("<") and self < 10.0 ** -int(spec[2]):
            return "<" + format(10.0 ** -int(spec[2]), spec[1:])
        return format(float(self), spec.lstrip("<") or ".12g")


def simulate(rows, df, seed, size=0.3, level=0.95):
    """Every number that a program might print, by a short name. `df` is one or a range."""
    random = np.random.default_rng([rows, seed])
    df = random.uniform(*df, rows) if isinstance(df, tuple) else np.full(rows, df or 1e9)
    se = size * np.exp(0.3 * random.normal(size=rows))
    t = random.standard_t(df) + (random.random(rows) < 0.3) * random.normal(0, 3, rows)
    t = np.where(abs(t * se) < 2.5, t, t / 10)  # or a ratio could be rounded to 0
    t[:2] = 2.6 + random.random(), -1.2 - random.random()
    b, half, p = t * se, stats.t.ppf(0.5 + level / 2, df) * se, 2 * stats.t.sf(abs(t), df)
    chi2 = t**2 + random.chisquare(2, rows)
    return {
        "i": np.arange(rows), "b": b, "se": se, "t": t, "df": df, "p": p, "var": se**2, "w": t**2,
        "z": np.sign(t) * stats.norm.isf(p / 2), "lo": b - half, "hi": b + half, "r": np.exp(b),
        "rse": np.exp(b) * se, "rlo": np.exp(b - half), "rhi": np.exp(b + half),
        "lp": -np.log10(p), "logp": np.log10(p), "greater": stats.t.sf(t, df),
        "bh": benjamini_hochberg(p), "beta": b / se**0.5, "score": t / se,
        "noise": random.random(rows),
        "shrunk": b * 0.04 / (0.04 + se**2), "sd": se * (0.04 / (0.04 + se**2)) ** 0.5,
        "chi2": chi2, "p3": stats.chi2.sf(chi2, 3), "gc": 2 * stats.norm.sf(abs(t) / 1.2),
        "sidak": -np.expm1(6 * np.log1p(-p)), "mean": 100 + b,
        "mlo": 100 + b - half, "mhi": 100 + b + half}


def benjamini_hochberg(p):
    order = np.argsort(p)
    steps = p[order] * len(p) / np.arange(1, len(p) + 1)
    return np.minimum.accumulate(steps[::-1])[::-1][np.argsort(order)]


def write(layout, table):
    header, row = layout.split("\n")
    lines = [row.format(**{name: Value(column[i]) for name, column in table.items()})
             for i in table["i"]]
    return "\n".join([header, *lines, ""]).encode()


def ask(server, route, layout, table, query=""):
    fields = "z,estimate,se" if route == "intervals" else "z"
    query = f"layout=columns&fields={fields}&method=confidence&p_max=1&{query}"
    return post(f"{server}/v1/{route}?{query}", write(layout, table)).json()


# The name, the df behind the numbers, and the header with one row.
WITH_EFFECTS = [
    ("R lm", 7, '"","Estimate","Std. Error","t value","Pr(>|t|)"\n"x{i}",{b},{se},{t},{p}'),
    ("R confint", 0, '"","OR","2.5 %","97.5 %"\n"x{i}",{r},{rlo},{rhi}'),
    ("R coxph", 0, '"","coef","exp(coef)","se(coef)","z","Pr(>|z|)","lower .95","upper .95"\n'
                   '"x{i}",{b},{r},{se},{t},{p},{rlo},{rhi}'),
    ("lmerTest", (4, 40), '"","Estimate","Std. Error","df","t value","Pr(>|t|)"\n'
                          '"x{i}",{b},{se},{df},{t},{p}'),
    ("geepack", 0, '"","Estimate","Std.err","Wald","Pr(>|W|)"\n"x{i}",{b},{se},{w},{p}'),
    ("broom, many models", (3, 30), "gene,estimate,std.error,statistic,p.value\n"
                                    "g{i},{b},{se},{t},{p}"),
    ("broom, exponentiated t", 9, "term,estimate,std.error,statistic,p.value\n"
                                  "x{i},{r},{se},{t},{p}"),
    ("broom, rounded ratios", 0, "term,estimate,std.error,p.value\nx{i},{r:.3f},{se:.3f},{p:.3f}"),
    ("broom, ratios with no se", 0, "term,estimate,statistic,p.value\nx{i},{r},{t},{p}"),
    ("broom, ratios with limits", 0, "term,estimate,conf.low,conf.high\nx{i},{r},{rlo},{rhi}"),
    ("broom, ratios with no p", 0, "term,estimate,std.error,statistic\nx{i},{r},{se},{t}"),
    ("broom, ratios with se and limits", 0, "term,estimate,std.error,conf.low,conf.high\n"
                                            "x{i},{r},{se},{rlo},{rhi}"),
    ("broom, one-sided", 12, "estimate,statistic,p.value,parameter,conf.low,conf.high\n"
                             "{b},{t},{greater},{df},{lo},Inf"),
    ("emmeans ratios", 15, "contrast,ratio,SE,df,null,t.ratio,p.value\n"
                           "c{i},{r},{rse},{df},1,{t},{p}"),
    ("parameters", 11, "Parameter,Coefficient,SE,CI,CI_low,CI_high,t,df_error,p\n"
                       "x{i},{b},{se},0.95,{lo},{hi},{t},{df},{p}"),
    ("gtsummary", 0, 'Characteristic,OR,95% CI,p-value\n'
                     'x{i},{r:.3f},"{rlo:.3f}, {rhi:.3f}",{p:<.3f}'),
    ("metafor", 0, "study,estimate,se,zval,pval,ci.lb,ci.ub\ns{i},{b},{se},{t},{p},{lo},{hi}"),
    ("meta", 0, "studlab,TE,seTE\ns{i},{b},{se}"),
    ("statsmodels summary", 9, ",coef,std err,t,P>|t|,[0.025,0.975]\n"
                               "x{i},{b:.4f},{se:.3f},{t:.3f},{p:.3f},{lo:.3f},{hi:.3f}"),
    ("lifelines", 0, "covariate,coef,exp(coef),se(coef),coef lower 95%,coef upper 95%,"
                     "exp(coef) lower 95%,exp(coef) upper 95%,cmp to,z,p,-log2(p)\n"
                     "x{i},{b},{r},{se},{lo},{hi},{rlo},{rhi},0,{t},{p},1"),
    ("Stata regress", 9, "y,Coefficient,Std. err.,t,P>|t|,[95% conf.,interval]\n"
                         "x{i},{b:.7g},{se:.7g},{t:.2f},{p:.3f},{lo:.7g},{hi:.7g}"),
    ("Stata stcox", 0, "_t,Haz. Ratio,Robust Std. Err.,z,P>|z|,[95% Conf.,Interval]\n"
                       "x{i},{r:.7g},{rse:.7g},{t:.2f},{p:.3f},{rlo:.7g},{rhi:.7g}"),
    ("Stata parmest", 0, "parm,estimate,stderr,z,p,min95,max95\n"
                         "x{i},{r},{rse},{t},{p},{rlo},{rhi}"),
    ("Stata r(table)", 20, ",b,se,t,pvalue,ll,ul,df,crit,eform\n"
                           "x{i},{b},{se},{t},{p},{lo},{hi},{df},2,0"),
    ("SAS REG", 10, "Model,Dependent,Variable,DF,Estimate,StdErr,tValue,Probt\n"
                    "M,y,x{i},1,{b:.5f},{se:.5f},{t:.2f},{p:<.4f}"),
    ("SAS PHREG", 0, "Parameter,DF,Parameter Estimate,Standard Error,Chi-Square,Pr > ChiSq,"
                     "Hazard Ratio\nx{i},1,{b:.5f},{se:.5f},{w:.4f},{p:<.4f},{r:.3f}"),
    ("SAS with no p", 0, "Variable,DF,Estimate,StdErr,WaldChiSq\nx{i},1,{b:.4f},{se:.4f},{w:.4f}"),
    ("SAS odds ratios", 0, "Effect,OddsRatioEst,LowerCL,UpperCL\nx{i},{r:.3f},{rlo:.3f},{rhi:.3f}"),
    ("SPSS linear", 14, "Model,,B,Std. Error,Beta,t,Sig.\n"
                        ",x{i},{b:.3f},{se:.3f},{beta:.3f},{t:.3f},{p:.3f}"),
    ("SPSS t test", 18, "Variable,F,Sig.,t,df,Sig. (2-tailed),Mean Difference,"
                        "Std. Error Difference,Lower,Upper\n"
                        "x{i},1.2,{noise:.3f},{t:.3f},18,{p:.3f},{b:.5f},"
                        "{se:.5f},{lo:.5f},{hi:.5f}"),
    ("SPSS logistic", 0, "Variable,B,S.E.,Wald,df,Sig.,Exp(B),Lower,Upper\n"
                         "x{i},{b:.3f},{se:.3f},{w:.3f},1,{p:<.3f},{r:.3f},{rlo:.3f},{rhi:.3f}"),
    ("limma with limits", 8, '"","logFC","CI.L","CI.R","AveExpr","t","P.Value","adj.P.Val","B"\n'
                             '"g{i}",{b},{lo},{hi},5,{t},{p},{bh},{beta}'),
    ("edgeR", 0, '"","logFC","logCPM","LR","PValue","FDR"\n"g{i}",{b},5,{w},{p},{bh}'),
    ("an F statistic", 9, "gene,logFC,stat,pvalue\ng{i},{b},{w},{p}"),
    ("sleuth", 0, "target_id,pval,qval,b,se_b,mean_obs,var_obs\ng{i},{p},{bh},{b},{se},3,1"),
    ("SAIGE", 0, "CHR\tPOS\tMarkerID\tBETA\tSE\tTstat\tvar\tp.value\tp.value.NA\tIs.SPA\tN_case\n"
                 "1\t{i}\trs{i}\t{b:.6g}\t{se:.6g}\t{score:.6g}\t9\t{p:.6E}\t{p:.6E}\tfalse\t500"),
    ("GEMMA", 200, "chr\trs\tps\tn_miss\taf\tbeta\tse\tlogl_H1\tl_remle\tp_wald\tp_lrt\tp_score\n"
                   "1\trs{i}\t{i}\t0\t0.3\t{b:e}\t{se:e}\t-1e3\t1\t{p:e}\t{gc:e}\t{gc:e}"),
    ("REGENIE", 0, "CHROM GENPOS ID N TEST BETA SE CHISQ LOG10P EXTRA\n"
                   "1 {i} rs{i} 900 ADD {b:.6g} {se:.6g} {w:.6g} {lp:.6g} NA"),
    ("BOLT-LMM", 0, "SNP\tCHR\tBP\tBETA\tSE\tP_BOLT_LMM_INF\tP_BOLT_LMM\n"
                    "rs{i}\t1\t{i}\t{b:.6g}\t{se:.6g}\t{p:.1E}\t{gc:.1E}"),
    ("PLINK assoc", 0, "CHR SNP BP A1 F_A F_U A2 CHISQ P OR\n"
                       "1 rs{i} {i} A .3 .3 G {w:.4g} {p:.4g} {r:.4g}"),
    ("TwoSampleMR", 0, "id.exposure,id.outcome,outcome,exposure,method,nsnp,b,se,pval,lo_ci,up_ci,"
                       "or,or_lci95,or_uci95\ne{i},o,y,x{i},IVW,9,{b},{se},{p},"
                       "{lo},{hi},{r},{rlo},{rhi}"),
    ("a log of p", 0, "SNP,beta,log10p\nrs{i},{b},{logp}"),
    ("a paper's hazard ratios", 0, "Outcome\tHR (95% CI)\tP value\n"
                                   "y{i}\t{r:.3f} ({rlo:.3f}\u2013{rhi:.3f})\t{p:<.3f}"),
    ("a paper's differences", 0, "Outcome\tDifference (95% CI)\n"
                                 "y{i}\t{b:.3f} ({lo:.3f} to {hi:.3f})"),
    ("a paper's small study", 8, 'Outcome,Beta,95% CI,p\n'
                                 'y{i},{b:.3f},"({lo:.3f}, {hi:.3f})",{p:.4f}'),
    ("unnamed ratios in one cell", 0, "Outcome\tEstimate [95% CI]\n"
                                      "y{i}\t{r:.3f} [{rlo:.3f}; {rhi:.3f}]"),
    ("dollars", 0, "Test,Difference,Std Error\nt{i},${b:.3f},${se:.3f}"),
    ("lifts", 0, "Test,Uplift,Lower CI,Upper CI\nt{i},{b:+.3f}%,{lo:+.3f}%,{hi:+.3f}%"),
]

# The name, the p that the table has, and the layout.
WITH_P_ALONE = [
    ("shrunken", "p", "gene,log2FoldChange,lfcSE,stat,pvalue\ng{i},{shrunk},{sd},{t},{p}"),
    ("shrunken, with t only", "p3", "gene,logFC,t,P.Value\ng{i},{b},{t},{p3}"),
    ("likelihood ratio", "p3", "gene,log2FoldChange,lfcSE,stat,pvalue\ng{i},{b},{se},{chi2},{p3}"),
    ("several df", "p3", "gene,estimate,statistic,p.value\ng{i},{b},{chi2},{p3}"),
    ("genomic control", "gc", "SNP,BETA,SE,P\nrs{i},{b},{se},{gc}"),
    ("adjusted", "sidak", "contrast,estimate,SE,df,t.ratio,p.value\nc{i},{b},{se},Inf,{t},{sidak}"),
    ("a mean against 100", "p", "estimate,statistic,p.value,parameter,conf.low,conf.high\n"
                                "{mean},{t},{p},1e6,{mlo},{mhi}"),
    ("a mean with its se", "p", "site,estimate,se,p\ns{i},{mean},{se},{p}"),
    ("fold changes", "p", "gene,effect,pvalue\ng{i},{r},{p}"),
]


def cases(layouts):
    return pytest.mark.parametrize("case", layouts, ids=[name for name, _, _ in layouts])


@cases(WITH_EFFECTS)
@pytest.mark.parametrize("rows", [4, 25, 400])
def test_effects_come_back(server, case, rows):
    _, df, layout = case
    for seed in range(4):
        table = simulate(rows, df, seed)
        reply = ask(server, "intervals", layout, table)
        assert reply.get("n_used") == rows, reply
        got = {name: np.array(values, float) for name, values in reply["columns"].items()
               if name in ("z", "estimate", "se")}
        # Few rows with rounded p cannot give the df closely.
        slack = 0.1 if re.search(r"\{p:<?\.\df", layout) else 0.02
        assert got["z"] == pytest.approx(table["z"], rel=slack, abs=0.03), reply["input"]
        clear = abs(table["t"]) > 0.3
        assert got["se"][clear] == pytest.approx(table["se"][clear], rel=slack), reply["input"]
        assert got["estimate"] == pytest.approx(table["b"], abs=0.02), reply["input"]


@cases(WITH_P_ALONE)
@pytest.mark.parametrize("rows", [25, 400])
def test_only_p_is_trusted(server, case, rows):
    name, p, layout = case
    table = simulate(rows, 0, 1)
    reply = ask(server, "lfdr", layout, table)
    assert set(reply["input"]) - {"id"} == {"p", "reading"}, reply["input"]
    assert reply["columns"]["z"] == pytest.approx(stats.norm.isf(table[p] / 2), abs=1e-4)
    refusal = ask(server, "intervals", layout, table)
    assert refusal["code"] == ("missing_column" if name == "fold changes" else "columns_disagree")


@pytest.mark.parametrize("layout, query", [
    ("gene,log2FoldChange,lfcSE,pvalue\ng{i},{b},{se},{p3}", "se_column=lfcSE"),
    ("gene,log2FoldChange,lfcSE,pvalue\ng{i},{b},{se},{p3}", "p_column="),
    ("gene,log2FoldChange,lfcSE,stat,pvalue\ng{i},{b},{sd},{t},{p3}", "z_column=stat"),
])
def test_named_columns_are_obeyed(server, layout, query):
    table = simulate(30, 0, 1)
    got = ask(server, "intervals", layout, table, query)["columns"]
    assert got["se"] == pytest.approx(table["se"])


def test_a_null_value_explains_a_test_against_it(server):
    table = simulate(30, 9, 1)
    layout = "estimate,statistic,p.value,parameter,conf.low,conf.high\n{mean},{t},{p},9,{mlo},{mhi}"
    got = ask(server, "intervals", layout, table, "null_value=100")["columns"]
    assert got["se"] == pytest.approx(table["se"], rel=1e-5)
    assert got["z"] == pytest.approx(table["z"], abs=1e-5)


@pytest.mark.parametrize("header, query", [
    ("estimate,ci_lower,ci_upper", "ci_level=0.9"), ("estimate,lower 90%,upper 90%", ""),
    ("estimate,5 %,95 %", ""), ("BETA,L90,U90", ""), ("coef,[0.05,0.95]", "")])
def test_limits_have_the_level_of_their_header_or_option(server, header, query):
    table = simulate(12, 0, 1, level=0.9)
    got = ask(server, "intervals", header + "\n{b},{lo},{hi}", table, query)["columns"]
    assert got["se"] == pytest.approx(table["se"], rel=1e-5)


@pytest.mark.parametrize("header, cell, level", [
    ("conf.level", "0.9", 0.9), ("CI", "0.89", 0.89), ("Alpha", "0.1", 0.9), (".width", "0.8", 0.8),
    ("Confidence Level", "90%", 0.9), ("ci_level", "99", 0.99), ("alpha", "0.0125", 0.9875),
    ("Confidence Level", "{noise}", 0.95), ("alpha", "{noise}", 0.95), ("width", "80", 0.95),
    ("CI", "NA", 0.95), ("conf.level", "high", 0.95)])
@pytest.mark.parametrize("rows", [3, 3000])
def test_a_column_may_state_the_level_of_the_limits(server, header, cell, level, rows):
    table = simulate(rows, 0, 1, level=level)
    layout = f"id,estimate,{header},CI_low,CI_high\nx{{i}},{{b}},{cell},{{lo}},{{hi}}"
    got = ask(server, "intervals", layout, table)["columns"]
    assert got["se"] == pytest.approx(table["se"], rel=1e-5)


@pytest.mark.parametrize("header", ["Probt", "ProbZ", "ProbChiSq", "ProbF", "Pr > ChiSq"])
def test_the_p_columns_of_sas_are_witnesses(server, header):
    table = simulate(30, 0, 1)
    layout = f"Parameter,Estimate,StdErr,{header}\nx{{i}},{{b}},{{se}},"
    reply = ask(server, "intervals", layout + "{p}", table)
    assert f'agrees with "{header}"' in reply["input"]["reading"]
    assert ask(server, "intervals", layout + "{noise}", table)["code"] == "columns_disagree"


def test_records_may_state_the_level_of_their_limits(server):
    row = {"estimate": 1, "lower": -0.644854, "upper": 2.644854, "conf.level": 0.9}
    assert post(f"{server}/v1/intervals?fields=se", [row]).json()["rows"] == [
        {"se": pytest.approx(1, rel=1e-5)}]


def test_limits_of_several_levels_are_refused_if_they_are_used(server):
    table = b"estimate,lower,upper,conf.level,s\n1,-0.96,2.96,0.95,1\n0,-1.645,1.645,0.9,1\n"
    problem = post(f"{server}/v1/intervals", table).json()
    assert (problem["status"], problem["line"]) == (422, 3)
    assert "more than one level" in problem["detail"]
    assert post(f"{server}/v1/intervals?se_column=s", table).json()["n"] == 2


@pytest.mark.parametrize("layout", [
    "SNP,OR,SE,P\nrs{i},{r:.6g},{se:.6g},{p:.4g}", "term,OR,SE,P\nx{i},{r:.7g},{rse:.7g},{p:.6g}",
    "term,estimate,conf.low,conf.high\nx{i},{r:.4f},{rlo:.4f},{rhi:.4f}"])
def test_ratios_near_one_are_still_ratios(server, layout):
    table = simulate(200, 0, 1, size=0.01)
    got = ask(server, "intervals", layout, table)["columns"]
    assert got["z"] == pytest.approx(table["z"], rel=0.01, abs=0.02)


def test_a_statistic_stands_in_for_an_se_that_is_rounded_away(server):
    table = simulate(40, 0, 1, size=0.0008)
    layout = ",coef,std err,z,P>|z|\nx{i},{b:.4f},{se:.3f},{t:.3f},{p:.3f}"
    assert ask(server, "lfdr", layout, table)["columns"]["z"] == pytest.approx(table["z"], abs=1e-3)


@pytest.mark.parametrize("name, columns", [
    ("limma.csv", "logFC t P.Value"), ("deseq2.csv", "log2FoldChange lfcSE"),
    ("gwas-ssf.tsv", "beta standard_error"), ("metal.tbl", "Effect StdErr"),
    ("plink.assoc.logistic", "OR SE"), ("plink2.glm.logistic", "OR LOG(OR)_SE"),
    ("metafor.csv", "yi vi"), ("statsmodels.csv", "Coef. Std.Err."),
    ("jsonlite.json", "estimate std.error p.value")])
def test_the_files_that_the_tools_themselves_wrote(server, name, columns):
    body = (ROOT / "docs/examples/data/exports" / name).read_bytes()
    read = post(f"{server}/v1/intervals", body).json()["input"]
    assert {read[role] for role in set(read) - {"id", "scale", "reading"}} == set(columns.split())


ADJUSTMENTS = {
    "BH": benjamini_hochberg,
    "Bonferroni": lambda p: np.minimum(p * len(p), 1),
    "Sidak": lambda p: -np.expm1(len(p) * np.log1p(-p)),
    "Holm": lambda p: np.minimum(np.maximum.accumulate(p * np.arange(len(p), 0, -1)), 1),
    "Hochberg": lambda p: np.minimum.accumulate((p * np.arange(len(p), 0, -1))[::-1])[::-1],
    "BY": lambda p: np.minimum(benjamini_hochberg(p) * (1 / np.arange(1, len(p) + 1)).sum(), 1),
    "Storey": lambda p: 0.7 * benjamini_hochberg(p),
}


def inferred_tests(server, p, adjusted, digits=12):
    lines = [f"{a:.{digits}g},{b:.{digits}g}" for a, b in zip(p, adjusted)]
    reply = post(f"{server}/v1/lfdr", "\n".join(["pvalue,padj", *lines]).encode()).json()
    return reply["input"].get("n_tests")


@pytest.mark.parametrize("method", ADJUSTMENTS)
@pytest.mark.parametrize("rows", [3, 6, 20, 2000])
def test_a_whole_table_shows_no_more_tests(server, method, rows):
    for seed in range(12):
        p = np.sort(simulate(rows, 0, seed)["p"])
        assert inferred_tests(server, p, ADJUSTMENTS[method](p), (3, 12)[seed % 2]) is None, seed


@pytest.mark.parametrize("method", ["BH", "Bonferroni", "Sidak", "Holm"])
@pytest.mark.parametrize("kept", [10, 300])
def test_the_top_of_a_table_shows_its_length(server, method, kept):
    for seed in range(6):
        p = np.sort(simulate(3000, 0, seed)["p"])
        assert inferred_tests(server, p[:kept], ADJUSTMENTS[method](p)[:kept]) == 3000


def test_rows_picked_at_random_are_a_sound_table(server):
    for seed in range(6):
        table = simulate(6000, 0, seed)
        assert inferred_tests(server, table["p"][:2000], table["bh"][:2000]) is None
