// What the C test programs share.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sereno.h"

#define EXPECT(condition)                                                                   \
    do {                                                                                    \
        if (!(condition)) {                                                                 \
            fprintf(stderr, "%s:%d: not true: %s\nlast error: %s\n", __FILE__, __LINE__,    \
                    #condition, sereno_last_error());                                       \
            exit(EXIT_FAILURE);                                                             \
        }                                                                                   \
    } while (0)

#define OK(call) EXPECT((call) == SERENO_OK)
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(sereno_last_error(), words))
#define SAME(left, right) (strcmp(left, right) == 0)

static inline void start(const char *name, SerenoController **game, SerenoRenderer **renderer) {
    SerenoWorld *world;
    OK(sereno_world_builtin(name, &world));
    OK(sereno_new(world, 48000, game, renderer));
    sereno_world_free(world);
}
