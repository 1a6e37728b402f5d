#include "report/html/feedback.h"

#include "report/html/page.h"
#include "report/prose.h"

void feedback_open(FILE *out, const char *student, double total, double most)
{
    html_open_head(out);
    html_text(out, student);
    html_close_head(out);
    fputs("<h1><bdi>", out);
    html_text(out, student);
    fprintf(out,
            "</bdi>: %.10g of %.10g</h1>\n<section id=marks><table "
            "class=list><thead><tr><th>Problem<th class=n>Mark<th>Tests<th>First failure<tbody>",
            record_round(total), record_round(most));
}

void feedback_add_problem(FILE *out, const char *label, double most,
                          const struct solution_result *solution)
{
    fputs("\n<tr><td><b>", out);
    html_text(out, label);
    fprintf(out, "</b> (%.10g points)<br><small>", record_round(most));
    html_text(out, solution ? solution->name : NULL);
    fputs("</small>", out);
    if (solution)
        html_print_result(out, solution);
    else
        fputs("<td class=n>0<td colspan=2>No solution was found.", out);
}

void feedback_close(FILE *out, const struct strings *notes)
{
    fputs("\n</table></section>\n", out);
    for (size_t i = 0; i < notes->count; i++) {
        fputs("<p class=\"cut notes\">", out);
        html_text(out, notes->items[i]);
        fputs("</p>\n", out);
    }
    fputs("<p class=key>AC: accepted. WA: wrong answer. TLE: too slow. MLE: too much memory. OLE: "
          "too much output. RE: crashed. CE: does not compile. JE: the checker failed, so the test "
          "was not judged.</p>\n</body>\n</html>\n",
          out);
}
