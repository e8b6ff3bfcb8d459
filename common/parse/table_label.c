/* The words that call a row a summary of the others. */
#include "common/parse/table_cells.h"

enum { LABEL_MAX = 20 };

/* "Total:", "(total)", "== Total ==" */
static Text without_ornament(Text cell)
{
    Text ornament = TEXT(" :*=-()[]<>");
    while (cell.n && text_find_byte(ornament, cell.p[0]))
        cell = text_after(cell, 1);
    while (cell.n && text_find_byte(ornament, cell.p[cell.n - 1]))
        cell.n--;
    return cell;
}

static Summary word_of(Text cell)
{
    static const char *const words[] = {
        [SAYS_TOTAL] =
            ("total,totals,grand total,subtotal,sub-total,gesamt,gesamtsumme,gesamtergebnis,totale,"
             "totaal,total général,insgesamt,totalt,razem,总用量,总计,Итого,合计,合計,총계"),
        [SAYS_SUM] = "sum,summe,somme,suma,somma,soma,all,overall,Σ,∑",
        [SAYS_MEAN] = "mean,average,avg,mittelwert,moyenne",
        [SAYS_OTHER] = "min,max,minimum,maximum,median,count,std,stdev,stddev",
    };
    cell = without_ornament(table_bare(cell));
    if (cell.n < 2 || cell.n > LABEL_MAX)
        return SAYS_NOTHING;
    for (size_t i = 0; i < cell.n; i++)
        if (is_digit(cell.p[i]) || cell.p[i] == '_' || cell.p[i] == ':')
            return SAYS_NOTHING;
    for (Summary label = SAYS_TOTAL; label < LENGTH(words); label++)
        if (text_in_list(cell, words[label]))
            return label;
    return SAYS_NOTHING;
}

/* Also "TOTAL_SIZE", and Excel's "input Total" for a subtotal; but no file's name. */
Summary summary_named(Text cell)
{
    Summary label = word_of(cell);
    cell = without_ornament(table_bare(cell));
    if (label || cell.n < 5 || cell.n > LABEL_MAX || text_has(cell, ".") || text_has(cell, "/"))
        return label;
    return text_starts_nocase(cell, "total") || text_starts(cell, "Σ ") ||
                   text_is_nocase(text_after(cell, cell.n - 5), "total")
               ? SAYS_SUM
               : SAYS_NOTHING;
}

bool is_vague_total(Text cell)
{
    static const char amounts[] =
        "size,sizes,byte,bytes,time,times,runtime,wall,walltime,elapsed,duration,flop,flops,"
        "file,files,io,sum,grand,sub,run,s,ms,us,ns,sec,seconds,b,kb,mb,gb,kib,mib,gib";
    if (word_of(cell) || !summary_named(cell))
        return false;
    cell = without_ornament(table_bare(cell));
    if (text_starts(cell, "Σ ") || text_ends(cell, " Total"))
        return false;
    Text rest =
        text_starts_nocase(cell, "total") ? text_after(cell, 5) : (Text){cell.p, cell.n - 5};
    for (size_t at = 0, start = 0; at <= rest.n; at++) {
        if (at < rest.n && !text_find_byte(TEXT("_ -()[]"), rest.p[at]))
            continue;
        if (at > start && !text_in_list((Text){rest.p + start, at - start}, amounts))
            return true;
        start = at + 1;
    }
    return false;
}

bool table_names_summary(Text cell)
{
    return word_of(cell) != SAYS_NOTHING;
}

bool table_names_total(Text cell)
{
    Summary label = summary_named(cell);
    return label == SAYS_TOTAL || (label == SAYS_SUM && !text_in_list(cell, "all,overall"));
}
