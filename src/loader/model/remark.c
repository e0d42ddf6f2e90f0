#include "loader/model/remark.h"

#include "loader/internal.h"

kith_remark_words kith_remark_describe(kith_project *project, const kith_remark *remark) {
    kith_remark_words words = {.code = "nothing-to-change"};
    kith_text *text = &project->text;
    kith_text_truncate(text, 0);
    switch (remark->kind) {
    case KITH_REMARK_UNSET_ZERO:
        kith_text_format(text, "'$mul' multiplies 0, since nothing has set '%s'", remark->name);
        words.hint = "check the spelling of a map's key and the order of 'extends'; within a "
                     "variant, use '$merge'";
        break;
    case KITH_REMARK_OTHER_CASE:
        kith_text_format(text, "there is no '%s' to merge into", remark->name);
        words.hint = "to choose that case, leave out '$merge'";
        break;
    case KITH_REMARK_NONE:
        kith_text_format(text, "'%s' has no value for the operator to change", remark->name);
        words.hint = "set a value outright";
        break;
    case KITH_REMARK_NO_ELEMENT:
        kith_text_format(text, "the list has no element with this '%s' to merge into",
                         remark->name);
        words.hint = "'$add' appends an element";
        break;
    case KITH_REMARK_TIPPED_HALF:
        words.code = "ambiguous";
        kith_text_add(text, "the numbers as typed give ");
        kith_text_add_f64(text, remark->half);
        kith_text_add(text, ", but doubles fall just short of that, so the result is ");
        kith_text_add_f64(text, remark->result);
        words.hint = "set the number outright, or move the result clear of the half";
        break;
    default:
        words.code = "nothing-to-remove";
        if (remark->name) {
            kith_text_format(text, "there is no inherited '%s' to remove", remark->name);
        } else {
            kith_text_add(text, "the inherited list has no such element to remove");
        }
    }
    project->out_of_memory |= text->failed;
    words.message = kith_text_string(text);
    return words;
}
