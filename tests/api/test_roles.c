/* Which column is taken for which. */
#include "expect.h"

static const struct {
    const char *query, *table, *input;
} exports[] = {
    {NULL,
     "\"\",\"logFC\",\"AveExpr\",\"t\",\"P.Value\",\"adj.P.Val\",\"B\"\n\"g\",1,5,2.5,0.03,0.2,"
     "1\n",
     "{'id':'','estimate':'logFC','t':'t','p':'P.Value'}"},
    {NULL,
     "\"\",\"baseMean\",\"log2FoldChange\",\"lfcSE\",\"stat\",\"pvalue\",\"padj\"\n\"g\",9,1,0."
     "5,2,0.0455,0.2\n",
     "{'id':'','estimate':'log2FoldChange','se':'lfcSE'}"},
    {NULL, "gene,logFC,logCPM,LR,PValue,FDR\ng,1,5,4,0.0455,0.2\n", "{'id':'gene','p':'PValue'}"},
    {NULL,
     "chromosome\teffect_allele\tbeta\tstandard_error\tp_value\tvariant_id\trsid\n1\tT\t1\t0."
     "5\t0.0455\tv\trs1\n",
     "{'id':'rsid','estimate':'beta','se':'standard_error'}"},
    {NULL, "beta\todds_ratio\tstandard_error\n#NA\t2\t0.5\n",
     "{'odds_ratio':'odds_ratio','se':'standard_error'}"},
    {NULL,
     "MarkerName\tEffect\tStdErr\tP-value\tDirection\tHetChiSq\tHetDf\tHetPVal\nrs1\t1\t0.5\t0."
     "0455\t+-\t1\t1\t0.3\n",
     "{'id':'MarkerName','estimate':'Effect','se':'StdErr'}"},
    {NULL, " CHR SNP A1 TEST NMISS OR STAT P\n 1 rs1 T ADD 90 2 2 0.0455\n",
     "{'id':'SNP','odds_ratio':'OR','z':'STAT'}"},
    {NULL, " CHR SNP A1 TEST NMISS BETA STAT P\n 1 rs1 T ADD 9 2 2.5 0.03\n",
     "{'id':'SNP','estimate':'BETA','t':'STAT','p':'P'}"},
    {NULL, " CHR SNP CHISQ P OR\n 1 rs1 4 0.0455 2\n", "{'id':'SNP','p':'P'}"},
    {NULL, "#CHROM\tID\tOR\tLOG(OR)_SE\tZ_STAT\tP\n1\trs1\t2\t0.5\t1.39\t0.166\n",
     "{'id':'ID','odds_ratio':'OR','se':'LOG(OR)_SE'}"},
    {NULL, "Campaign,z\nSpring,1\n", "{'id':'Campaign','z':'z'}"},
    {NULL, "CHR,z\n2,1\n", "{'z':'z'}"},
    {"id_column=term", "term,z\na,1\nb,0\ntotal,2\n", "{'id':'term','z':'z'}"},
    {NULL, "study,yi,vi\n1,0.5,0.04\n", "{'id':'study','estimate':'yi','variance':'vi'}"},
    {NULL, "term,estimate,std.error,statistic,p.value\nx,1,0.5,2,0.0455\n",
     "{'id':'term','estimate':'estimate','se':'std.error'}"},
    {"t_column=statistic", "term,estimate,std.error,statistic,p.value\nx,1,0.4,2.5,0.03\n",
     "{'id':'term','estimate':'estimate','t':'statistic','p':'p.value'}"},
    {NULL, "estimate,statistic,p.value,parameter,method\n1,2.5,0.03,10.7,Welch\n",
     "{'estimate':'estimate','t':'statistic','df':'parameter'}"},
    {NULL, "statistic,p.value,parameter,method\n4,0.0455,1,Pearson\n", "{'p':'p.value'}"},
    {NULL, ",Coef.,Std.Err.,t,P>|t|,[0.025,0.975]\nx,1,0.5,2,0.0455,0,2\n",
     "{'id':'','estimate':'Coef.','se':'Std.Err.'}"},
    {NULL, "Parameter,Coefficient,SE,df_error\nx,1,0.5,9\n",
     "{'id':'Parameter','estimate':'Coefficient','se':'SE','df':'df_error'}"},
    {"estimate_column=Lift %&se_column=noise", "Lift %,beta,Noise\n1,2,3\n",
     "{'estimate':'Lift %','se':'Noise'}"},
    {"p_column=pval", "p,pval\n0.1,0.2\n", "{'p':'pval'}"},
    {"p_column=p", "estimate,se,p\n1,1,0.2\n", "{'p':'p'}"},
    {"z_column=wald", "se,wald\n1,2\n", "{'z':'wald'}"},
    {"estimate_column=&id_column=", "id,estimate,se,z\na,1,1,2\n", "{'z':'z'}"},
    {"group_column=g&count_column=count&id_column=z", "g,count,z\na,2,1\n",
     "{'id':'z','group':'g','z':'z','count':'count'}"},
};

static void each_tools_export_is_read(void **state)
{
    (void)state;
    EACH(c, exports)
    {
        answer_t answer = accepted((ask_t){API_ROUTE_LFDR, c->query, .body = c->table});
        json_t *input = member_at(&answer, "input");
        assert_int_equal(json_object_del(input, "reading"), 0);
        (void)json_object_del(input, "scale");
        (void)json_object_del(input, "n_tests");
        expect_member(&answer, "input", c->input);
        answer_free(&answer);
    }
}

static void odds_ratios_and_variances_are_transformed(void **state)
{
    (void)state;
    expect_same_rows(
        asking(NULL, "OR,variance\n2,0.25\n0.5,4\n"),
        asking(NULL, "{\"estimate\":[0.6931471805599453,-0.6931471805599453],\"se\":[0.5,2]}"));
}

static void doubt_is_an_error_that_lists_the_headers(void **state)
{
    (void)state;
    static const refusal_t cases[] = {
        {NULL, "beta,logFC,se\n1,2,1\n", 422, "ambiguous_column", "`estimate_column`", "1:2"},
        {NULL, "z,z\n1,2\n", 422, "ambiguous_column", "The headers are \"z\", \"z\".", "1:2"},
        {NULL, "gene,padj,adj.P.Val,FDR,q_value\ng,0.1,0.1,0.1,0.1\n", 422, "missing_column",
         "`p_column`", "1:0"},
        {NULL, "gene,stat\ng,2\n", 422, "missing_column", "which statistic", NULL},
        {NULL, "t\n2\n", 422, "missing_column", "needs `df`", NULL},
        {NULL, "p\n0.2\n", 422, "missing_column", "no intervals", NULL},
        {"z_column=wald", "id,score\na,1\n", 422, "missing_column", "\"id\", \"score\"", NULL},
        {"se_column=a&variance_column=b", "estimate,a,b\n1,1,1\n", 422, "conflicting_options",
         "`variance_column`", NULL},
    };
    expect_refusals(cases, COUNT_OF(cases));
    answer_t answer = exchange(asking(NULL, "My results\nfirst name,b,c\nx,1,2\n"));
    expect_member(&answer, "headers", "['first name','b','c']");
    answer_free(&answer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tools_export_is_read),
        cmocka_unit_test(odds_ratios_and_variances_are_transformed),
        cmocka_unit_test(doubt_is_an_error_that_lists_the_headers),
    };
    return cmocka_run_group_tests(tests, start_api, NULL);
}
