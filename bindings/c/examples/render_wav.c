// Renders twenty seconds of a storm to a WAV file, going indoors half way.
//
//   gcc render_wav.c -I../include -L../lib -lsereno_c -Wl,-rpath,"$PWD/../lib" -o render_wav
//   ./render_wav storm.wav

#include <stdio.h>
#include <stdlib.h>

#include "sereno.h"

enum { RATE_HZ = 48000, CHANNELS = 2, SAMPLE_BYTES = 2 };
enum { UPDATES_PER_SECOND = 50, UPDATES = 20 * UPDATES_PER_SECOND };
enum { FRAMES_PER_UPDATE = RATE_HZ / UPDATES_PER_SECOND };

// 2026-03-02T10:00:00Z
static const double START_SECONDS = 1772445600.0;

// Ends the program on a failure. Otherwise tells whether the call gave something.
static int check(SerenoStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n%s\n", sereno_status_text(status), sereno_last_error());
        exit(EXIT_FAILURE);
    }
    return status == SERENO_OK;
}

static void write_little_endian(FILE *file, uint32_t value, int bytes) {
    for (int byte = 0; byte < bytes; byte++) {
        fputc((int)(value >> 8 * byte & 0xff), file);
    }
}

static void write_header(FILE *file, uint32_t frames) {
    const uint32_t frame_bytes = CHANNELS * SAMPLE_BYTES;
    fputs("RIFF", file);
    write_little_endian(file, 36 + frames * frame_bytes, 4);
    fputs("WAVEfmt ", file);
    write_little_endian(file, 16, 4); // The size of this chunk.
    write_little_endian(file, 1, 2);  // Integer samples.
    write_little_endian(file, CHANNELS, 2);
    write_little_endian(file, RATE_HZ, 4);
    write_little_endian(file, RATE_HZ * frame_bytes, 4);
    write_little_endian(file, frame_bytes, 2);
    write_little_endian(file, 8 * SAMPLE_BYTES, 2);
    fputs("data", file);
    write_little_endian(file, frames * frame_bytes, 4);
}

// What a game does once a frame, on its own thread.
static void update(SerenoController *ambience, double seconds) {
    check(sereno_update(ambience, START_SECONDS + seconds, START_SECONDS + seconds));

    SerenoFlash flash;
    for (size_t index = 0; check(sereno_flash(ambience, index, &flash, sizeof flash)); index++) {
        printf("%5.2f s  lightning, %.0f m away\n", seconds, flash.distance_m);
    }
    SerenoEvent event;
    while (check(sereno_next_event(ambience, &event, sizeof event))) {
        if (event.kind == SERENO_EVENT_THUNDER) {
            printf("%5.2f s  thunder\n", event.real_seconds - START_SECONDS);
        }
    }
}

// What a game does in its audio callback.
static void render(SerenoRenderer *renderer, FILE *file) {
    float samples[FRAMES_PER_UPDATE * CHANNELS];
    check(sereno_render_interleaved(renderer, samples, FRAMES_PER_UPDATE, CHANNELS));
    for (int index = 0; index < FRAMES_PER_UPDATE * CHANNELS; index++) {
        write_little_endian(file, (uint16_t)(int16_t)(samples[index] * INT16_MAX), SAMPLE_BYTES);
    }
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: render_wav FILE.wav\n", stderr);
        return EXIT_FAILURE;
    }
    FILE *file = fopen(argv[1], "wbx"); // "x" leaves a file that is already there alone.
    if (!file) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }

    SerenoWorld *world;
    SerenoController *ambience;
    SerenoRenderer *renderer;
    check(sereno_world_builtin("alfaria", &world));
    check(sereno_new(world, RATE_HZ, &ambience, &renderer));
    sereno_world_free(world);
    check(sereno_set_zone(ambience, "guzria", 0));
    check(sereno_set_weather(ambience, "storm", 0));
    check(sereno_strike(ambience, 800, 90));

    write_header(file, UPDATES * FRAMES_PER_UPDATE);
    for (int count = 0; count < UPDATES; count++) {
        check(sereno_set_indoors(ambience, count >= UPDATES / 2, 0.5f));
        update(ambience, (double)count / UPDATES_PER_SECOND);
        render(renderer, file);
    }

    SerenoConditions now;
    check(sereno_conditions(ambience, &now, sizeof now));
    printf("%s in %s: %.0f mm/h of rain, %.1f C\n", now.weather, now.zone, now.rain_mm_h, now.temperature_c);
    sereno_renderer_free(renderer);
    sereno_controller_free(ambience);

    const int write_failed = ferror(file);
    if (fclose(file) != 0 || write_failed) {
        perror(argv[1]);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
