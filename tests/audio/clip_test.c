// Reading sound files, sound and damaged.
#include "audio/clip.h"
#include "sound_files.h"

static RgSoundClip *load(RgBytes file, RgError *err) {
    return rg_sound_clip_load(put_file("sound", file), err);
}

static void expect_refusal(RgBytes file, const char *cause) {
    RgError err;
    assert_null(load(file, &err));
    assert_mentions(err.text, "/sound: ");
    assert_mentions(err.text, cause);
}

static void expect_two_samples(RgBytes file, float first, float second) {
    RgError err;
    RgSoundClip *clip = load(file, &err);
    assert_non_null(clip);
    assert_int_equal(clip->frames * (uint32_t)clip->channels, 2);
    assert_near(clip->samples[0], first, 0);
    assert_near(clip->samples[1], second, 0);
    rg_sound_clip_destroy(clip);
}

static RgBytes mono(uint16_t encoding, uint16_t bits, const void *two_samples) {
    return make_wav((WavFormat){encoding, 1, 8000, bits}, two_samples, bits / 4U);
}

TEST(every_sample_format_gives_the_same_numbers) {
    expect_two_samples(mono(WAV_INTEGERS, 8, (uint8_t[]){192, 0}), 0.5F, -1);
    expect_two_samples(mono(WAV_INTEGERS, 16, (int16_t[]){16384, INT16_MIN}), 0.5F, -1);
    expect_two_samples(mono(WAV_INTEGERS, 24, (uint8_t[]){0, 0, 64, 0, 0, 128}), 0.5F, -1);
    expect_two_samples(mono(WAV_INTEGERS, 32, (int32_t[]){1 << 30, INT32_MIN}), 0.5F, -1);
    expect_two_samples(mono(WAV_FLOATS, 32, (float[]){0.5F, -1}), 0.5F, -1);
    expect_two_samples(mono(WAV_FLOATS, 64, (double[]){0.5, -1}), 0.5F, -1);
    expect_two_samples(mono(WAV_FLOATS, 32, (float[]){NAN, INFINITY}), 0, 1);
}

TEST(an_extensible_header_an_odd_chunk_and_an_open_ended_size_are_read) {
    static const char bytes[] = "RIFF\xff\xff\xff\xffWAVELIST\3\0\0\0abc\0"
                                "fmt \x28\0\0\0\xfe\xff\2\0\x40\x1f\0\0\0\x7d\0\0\4\0\x10\0\x16\0\x10\0\3\0\0\0"
                                "\1\0..............data\xff\xff\xff\xff\0\x40\0\xc0";
    RgBytes file = {RG_NEW(uint8_t, sizeof bytes), sizeof bytes - 1};
    memcpy(file.data, bytes, sizeof bytes);
    expect_two_samples(file, 0.5F, -0.5F);
}

TEST(a_short_ogg_is_decoded_and_a_long_one_is_streamed) {
    RgError err;
    RgSoundClip *brief = load(read_ogg("short.ogg"), &err), *music = load(read_ogg("long.ogg"), &err);
    assert_true(brief && brief->samples && music && !music->samples);
    assert_int_equal(brief->frames, 12000);
    assert_int_equal(music->frames, 9 * 24000);
    for (int i = 1000; i < 2000; i++) assert_near(brief->samples[i], 0.5 * sin(2 * M_PI * 440 * i / 24000), 0.03);
    rg_sound_clip_destroy(brief);
    rg_sound_clip_destroy(music);
}

TEST(a_file_that_cannot_be_played_is_told_why) {
    int16_t samples[12] = {0};
    expect_refusal((RgBytes){(uint8_t *)rg_copy_text("ID3 and then an MP3"), 19}, "not a WAV or Ogg Vorbis");
    expect_refusal(make_wav((WavFormat){WAV_INTEGERS, 6, 8000, 16}, samples, 24), "6 channels");
    expect_refusal(make_wav((WavFormat){WAV_INTEGERS, 0, 8000, 16}, samples, 24), "0 channels");
    expect_refusal(make_wav((WavFormat){WAV_INTEGERS, 1, 0, 16}, samples, 24), "sample rate");
    expect_refusal(make_wav((WavFormat){WAV_INTEGERS, 1, 8000, 16}, samples, 0), "holds no sound");
    expect_refusal(make_wav((WavFormat){2, 1, 8000, 4}, samples, 24), "compressed");
}

TEST(an_ogg_that_is_cut_or_changed_anywhere_is_refused) {
    for (size_t at = 4;; at += 61) {
        RgBytes changed = read_ogg("short.ogg");
        if (at >= changed.size) {
            free(changed.data);
            break;
        }
        changed.data[at] ^= 0x10;
        expect_refusal(changed, "damaged or cut short");
        expect_refusal((RgBytes){read_ogg("short.ogg").data, at}, "damaged or cut short");
    }
}

TEST(a_damaged_wav_is_refused_or_stays_within_its_bytes) {
    int16_t samples[8] = {0};
    for (size_t at = 0; at < WAV_HEADER_SIZE; at++) {
        for (int damage = 0; damage < 3; damage++) {
            RgBytes file = make_wav((WavFormat){WAV_INTEGERS, 2, 8000, 16}, samples, sizeof samples);
            if (damage == 2) file.size = at;
            else file.data[at] = damage ? 0xFF : 0;
            RgError err = {0};
            RgSoundClip *clip = load(file, &err);
            assert_true(clip ? clip->frames * (size_t)clip->channels <= sizeof samples : err.text[0] != 0);
            rg_sound_clip_destroy(clip);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_format_gives_the_same_numbers),
        cmocka_unit_test(an_extensible_header_an_odd_chunk_and_an_open_ended_size_are_read),
        cmocka_unit_test(a_short_ogg_is_decoded_and_a_long_one_is_streamed),
        cmocka_unit_test(a_file_that_cannot_be_played_is_told_why),
        cmocka_unit_test(an_ogg_that_is_cut_or_changed_anywhere_is_refused),
        cmocka_unit_test(a_damaged_wav_is_refused_or_stays_within_its_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
