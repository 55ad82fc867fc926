# A bold face stays readable over a busy picture.
find_file(RG_FONT NAMES OpenSans-Bold.ttf NotoSans-Bold.ttf LiberationSans-Bold.ttf DejaVuSans-Bold.ttf
    PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/open-sans open-sans truetype/noto noto google-noto truetype/liberation liberation-sans
                  liberation truetype/dejavu dejavu-sans-fonts dejavu truetype TTF
    DOC "The TrueType font that is built in for on-screen text")
if(NOT RG_FONT)
    message(FATAL_ERROR "No font found: install Open Sans (Debian: fonts-open-sans), or pass -DRG_FONT=/path/to/font.ttf")
endif()
