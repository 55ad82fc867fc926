#include "support/test.h"

#include <webp/encode.h>

#include "asset/image.h"

static uint8_t four_pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 188, 188, 188, 255};

static RgBytes encode_png(void) {
    RgError err;
    RgBytes file;
    assert_true(rg_image_write_png(&(RgImage){2, 2, four_pixels}, scratch_path("a.png"), &err));
    assert_true(rg_file_read(scratch_path("a.png"), 1000, &file, &err));
    return file;
}

static void assert_decodes_to_four_pixels(RgImageSource source) {
    RgError err;
    RgImage image;
    assert_true(rg_image_decode(&source, 2, &image, &err));
    assert_true(image.width == 2 && image.height == 2);
    assert_memory_equal(image.pixels, four_pixels, sizeof four_pixels);
    free(image.pixels);
    assert_false(rg_image_decode(&source, 1, &image, &err));
    assert_mentions(err.text, "brick: the picture is 2 by 2 pixels and the limit is 1");
    source.size = source.size * 2 / 3;
    assert_false(rg_image_decode(&source, 2, &image, &err));
    assert_mentions(err.text, "cut off or corrupt");
}

TEST(a_png_comes_back_as_written) {
    RgBytes file = encode_png();
    assert_decodes_to_four_pixels((RgImageSource){"brick", file.data, file.size});
    free(file.data);
}

TEST(webp_is_decoded) {
    uint8_t *data;
    size_t size = WebPEncodeLosslessRGBA(four_pixels, 2, 2, 8, &data);
    assert_decodes_to_four_pixels((RgImageSource){"brick", data, size});
    WebPFree(data);
}

TEST(an_8_bit_picture_is_taken_as_srgb) {
    RgError err;
    RgLinearImage image;
    RgBytes file = encode_png();
    assert_true(rg_image_decode_linear(&(RgImageSource){"sky", file.data, file.size}, 2, &image, &err));
    assert_near(image.pixels[0], 1, 1e-6);
    assert_near(image.pixels[9], 0.5, 0.005);
    free(image.pixels);
    free(file.data);
}

TEST(radiance_rows_may_be_plain_or_packed_and_a_cut_off_one_is_refused) {
    static const char file[] = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n"
                               "\x80\x40\x20\x83\0\0\0\0"
                               "\2\2\0\2\x82\x80\2\x40\x20\x82\0\x82\x81";
    static const float expected[] = {4, 2, 1, 0, 0, 0, 1, 0.5F, 0, 1, 0.25F, 0};
    RgError err;
    RgLinearImage image;
    RgImageSource source = {"sky.hdr", (const uint8_t *)file, sizeof file - 1};
    assert_true(rg_image_decode_linear(&source, 2, &image, &err));
    assert_memory_equal(image.pixels, expected, sizeof expected);
    free(image.pixels);
    while (source.size-- > 0) assert_false(rg_image_decode_linear(&source, 2, &image, &err));
}

TEST(a_pfm_runs_from_the_bottom_row) {
    static const char header[] = "PF\n1 2\n-1.0\n";
    RgError err;
    RgBytes file;
    assert_true(rg_image_write_pfm(&(RgLinearImage){1, 2, (float[]){1, 2, 3, 4, 5, 6}}, scratch_path("a.pfm"), &err));
    assert_true(rg_file_read(scratch_path("a.pfm"), 1000, &file, &err));
    assert_int_equal(file.size, strlen(header) + 24);
    assert_memory_equal(file.data, header, strlen(header));
    assert_memory_equal(file.data + strlen(header), ((float[]){4, 5, 6, 1, 2, 3}), 24);
    free(file.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_comes_back_as_written),
        cmocka_unit_test(webp_is_decoded),
        cmocka_unit_test(an_8_bit_picture_is_taken_as_srgb),
        cmocka_unit_test(radiance_rows_may_be_plain_or_packed_and_a_cut_off_one_is_refused),
        cmocka_unit_test(a_pfm_runs_from_the_bottom_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
