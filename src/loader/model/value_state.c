#include "loader/model/value_state.h"

const kith_value_state kith_state_deliberate = {.deliberate = true};
