#include "common/base/version.h"

#include <stdio.h>

int main(void) {
    puts("knoll-floor " KNOLL_VERSION);
    return 0;
}
