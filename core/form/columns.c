#include "form/columns.h"

#include <float.h>

_Static_assert(FID_COLUMN_KINDS <= 64, "fid_columns_t has one bit for each column");
_Static_assert(FID_MARKS <= UINT8_MAX, "a row's mark is one byte");

static const fid_rule_t any = {-DBL_MAX, DBL_MAX, "it must be a number", false, false},
                        positive = {DBL_TRUE_MIN, DBL_MAX, "it cannot be negative", false, true},
                        not_negative = {0, DBL_MAX, "it cannot be negative", false, false},
                        probability = {0, 1, "it must be from 0 to 1", false, false},
                        /* Tools write an infinite df for a normal statistic. */
    freedom = {0.01, INFINITY, "it must be positive (at least 0.01)", false, false},
                        events = {0, DBL_MAX, "it must be a whole number, and cannot be negative",
                                  true, false},
                        size = {1, DBL_MAX, "it must be a whole number, and cannot be negative",
                                true, true},
                        yes_or_no = {0, 1, "it must be true or false, 1 or 0", true, false};

/* A column's name is one of its aliases without being listed. */
// clang-format off
#define EACH_COLUMN(COLUMN)                                                                        \
    COLUMN(ESTIMATE, "estimate", any,                                                              \
           "estimates est effect effectsize effectestimate beta betahat coef coefficient logfc "   \
           "log2fc log2foldchange logfoldchange lfc yi logor logoddsratio loghr | b slope coeff "  \
           "coefs coefficients params parameterestimate logfoldchanges avglog2fc avglogfc "        \
           "log2ratio logodds logrr lnor lnrr lnhr logratio loghazardratio betameta metabeta "     \
           "invvarmetabeta allinvvarmetabeta betafe te ate att ame dy/dx smd hedgesg cohensd "     \
           "difference diff meandifference meandiff meandifferenceij avgdiff md riskdifference "   \
           "treatmenteffect lift uplift relativelift absolutelift percentchange")                  \
    COLUMN(SE, "se", positive,                                                                     \
           "stderr stderror standarderror standarderrors sei lfcse sebeta sebetahat betase "       \
           "logorse selogor secoef bse | seb robustse robuststderr robuststderror "                \
           "stderrordifference stderrs stde sem sanse sefe invvarmetasebeta allinvvarmetasebeta")  \
    COLUMN(DF, "df", freedom,                                                                      \
           "dof degreesoffreedom dftotal dfresidual dfresid dferror | residualdf degreesfree")     \
    COLUMN(T, "t", any, "tstat tstatistic tvalue tval tscore tratio | tvalues")                    \
    COLUMN(Z, "z", any, "zstat zstatistic zvalue zval zscore zscores zratio | waldz")              \
    COLUMN(P, "p", probability,                                                                    \
           "pvalue pvalues pval pvals rawp pwald p>t p>z pr>t pr>z pvalbeta bpval | probt " \
           "probz probchisq probf pr>chisq pr>chi pr>f pr>w p>chi2 prob>t prob>chisq pboltlmminf "    \
           "sig2tailed twosidedp invvarmetap allinvvarmetap rawpvalue punc | sig "    \
           "pvalperm plrt pboltlmm | pscore pvalnominal nompval")                                  \
    COLUMN(CHISQ, "chisq", not_negative,                                                           \
           "chi2 chisquare chisquared | waldchisq waldchisquare")                                  \
    COLUMN(COVARIANCE, "covariance", any, "")                                                      \
    COLUMN(LFDR, "lfdr", probability, "localfdr")                                                  \
    COLUMN(WEIGHT, "count", size, "")                                                              \
    COLUMN(RATIO, "odds_ratio", positive,                                                          \
           "or hazardratio | hr rr irr rrr aor ahr expb expcoef expest riskratio rateratio "       \
           "relativerisk hazratio oddsratios oddsratioest adjustedor adjustedhr "                  \
           "incidencerateratio | ratio")                                                           \
    COLUMN(VARIANCE, "variance", not_negative, "vi samplingvariance | varsamp treatmentvariance variancet")                    \
    COLUMN(CI_LOWER, "ci_lower", any,                                                              \
           "cilow cilo cilb cil lowerci lowci loci lci conflow conflower lowercl lcl asymplcl "    \
           "lowerwaldcl cistart lowerconfidencelimit | lowerlimit lowerbound lwr ll lb | lower")                                                                                  \
    COLUMN(CI_UPPER, "ci_upper", any,                                                              \
           "cihigh cihi ciub ciu cir upperci highci upci uci confhigh confupper uppercl ucl "      \
           "asympucl upperwaldcl ciend upperconfidencelimit | upperlimit upperbound upr ul ub | "  \
           "upper")                                                                           \
    COLUMN(NEG_LOG10_P, "neg_log10_p", not_negative,                                               \
           "neglog10pvalue neglog10pval minuslog10p mlog10p mlogp log10p log10pvalue log10pval")                                                                                   \
    COLUMN(STATISTIC, "statistic", any, "stat teststatistic teststat | wald torzstat torfstat")    \
    COLUMN(ADJUSTED_P, "adjusted_p", probability,                                                  \
           "padj adjpval adjpvalue pvaladj pvalsadj pvalueadj padjust padjusted adjp "             \
           "adjustedpvalue fdr fdrbh bh | qvalue qval bonferroni bonf pbonferroni holm")           \
    COLUMN(SELECTED, "selected", yes_or_no, "| shipped launched")                                  \
    COLUMN(SUCCESSES, "successes", events,                                                         \
           "conversions treatmentsuccesses treatmentconversions variantconversions "               \
           "conversionstreatment successest conversionst | converted converters events clicks "    \
           "clickst eventst evente | deaths")                                                   \
    COLUMN(TRIALS, "trials", size,                                                                 \
           "treatmenttrials trialst users visitors treatmentusers treatmentvisitors variantusers " \
           "variantvisitors userstreatment userst | impressions sessions patients denominator")    \
    COLUMN(MEAN, "mean", any, "treatmentmean meantreatment meant meane m1i | avg average")         \
    COLUMN(SD, "sd", not_negative,                                                                 \
           "stddev stdev std standarddeviation stddevsamp treatmentsd sdtreatment sdt sde sd1i")   \
    COLUMN(N, "n", size, "treatmentn ntreatment n1i samplesize | nt ne countt")                           \
    COLUMN(CONTROL_SUCCESSES, "control_successes", events,                                         \
           "controlconversions conversionscontrol successescontrol successesc conversionsc | "     \
           "controlevents controlclicks clicksc eventsc eventc")                                   \
    COLUMN(CONTROL_TRIALS, "control_trials", size,                                                 \
           "controlusers controlvisitors userscontrol trialscontrol trialsc usersc | "             \
           "controlimpressions controlsessions")                                                   \
    COLUMN(CONTROL_MEAN, "control_mean", any, "meancontrol meanc m2i")                             \
    COLUMN(CONTROL_SD, "control_sd", not_negative, "controlstddev controlstd sdcontrol sdc sd2i")  \
    COLUMN(CONTROL_VARIANCE, "control_variance", not_negative, "variancecontrol variancec")                  \
    COLUMN(CONTROL_N, "control_n", size, "ncontrol n2i | nc countc")                                      \
    COLUMN(OBSERVED, "observed", events, "observedevents observeddeaths observedcases | obs")      \
    COLUMN(EXPECTED, "expected", positive, "expectedevents expecteddeaths expectedcases")
// clang-format on

#define NAME(id, name, rule, aliases) [FID_COLUMN_##id] = (name),
#define ROW(id, name, rule, aliases) [FID_COLUMN_##id] = {&(rule), aliases},
#define REASONS(id, name, rule, aliases)                                                           \
    [FID_MARK_MISSING + FID_COLUMN_##id] = name " is missing",                                     \
                        [FID_MARK_INFINITE + FID_COLUMN_##id] = name " is infinite",               \
                        [FID_MARK_ZERO + FID_COLUMN_##id] = name " is 0",

const char *const fid_column_names[FID_COLUMN_KINDS + 1] = {EACH_COLUMN(NAME)};

static const struct {
    const fid_rule_t *rule;
    const char *aliases;
} columns[FID_COLUMN_KINDS] = {EACH_COLUMN(ROW)};

const fid_rule_t *fid_column_rule(fid_column_id_t column)
{
    return columns[column].rule;
}

const char *fid_column_aliases(fid_column_id_t column)
{
    return columns[column].aliases;
}

static const struct {
    fid_column_id_t column;
    const char *detail;
} faults[FID_MARKS - FID_FAULTS] = {
#define FAULT(name) [FID_FAULT_##name - FID_FAULTS]
    FAULT(
        OPPOSITE_SIGNS) = {FID_COLUMN_KINDS,
                           "The statistic and the estimate have opposite signs, which would make "
                           "the standard error negative. Send `se`, or a statistic with its sign."},
    FAULT(REVERSED_LIMITS) = {FID_COLUMN_CI_LOWER, "`ci_lower` is above `ci_upper`."},
    FAULT(SUCCESSES) = {FID_COLUMN_SUCCESSES, "There are more `successes` than `trials`."},
    FAULT(CONTROL_SUCCESSES) = {FID_COLUMN_CONTROL_SUCCESSES,
                                "The control has more successes than trials."},
    FAULT(NEGATIVE_MEAN) = {FID_COLUMN_MEAN,
                            "A negative `mean` has no ratio. Set `effect=difference`."},
    FAULT(NEGATIVE_CONTROL_MEAN) = {FID_COLUMN_CONTROL_MEAN,
                                    "A negative mean has no ratio. Set `effect=difference`."},
    FAULT(ASYMMETRIC) = {FID_COLUMN_COVARIANCE,
                         "`covariance` is not symmetric. Send the whole matrix."},
    FAULT(NOT_DEFINITE) = {FID_COLUMN_COVARIANCE,
                           "`covariance` is not positive definite. Check that every variance is "
                           "positive, and drop any metric that is a combination of the others."},
};

const char *fid_skip_reason(uint8_t skipped)
{
    static const char *const reasons[FID_FAULTS] = {
        [FID_MARK_NO_GROUP] = "group is missing",
        [FID_MARK_NO_SE] = "se cannot be recovered from a zero",
        [FID_MARK_NO_DF] = "no df gives this statistic its p",
        [FID_MARK_OUTSIDE_LIMITS] = "estimate is outside its limits",
        [FID_MARK_LONE_MEASUREMENT] = "one measurement has no sd",
        [FID_MARK_CONTROL] = "it is the control",
        [FID_MARK_NO_CONTROL] = "its control cannot be used",
        EACH_COLUMN(REASONS)};
    return skipped < FID_FAULTS ? reasons[skipped] : faults[skipped - FID_FAULTS].detail;
}

fid_column_id_t fid_fault_column(fid_mark_t fault)
{
    return faults[fault - FID_FAULTS].column;
}

fid_column_id_t fid_column_of_arm(fid_column_id_t column)
{
    switch (column) {
    case FID_COLUMN_CONTROL_SUCCESSES:
        return FID_COLUMN_SUCCESSES;
    case FID_COLUMN_CONTROL_TRIALS:
        return FID_COLUMN_TRIALS;
    case FID_COLUMN_CONTROL_MEAN:
        return FID_COLUMN_MEAN;
    case FID_COLUMN_CONTROL_SD:
        return FID_COLUMN_SD;
    case FID_COLUMN_CONTROL_VARIANCE:
        return FID_COLUMN_VARIANCE;
    case FID_COLUMN_CONTROL_N:
        return FID_COLUMN_N;
    default:
        return column;
    }
}
