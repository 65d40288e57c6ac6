/* Binary PGM (grey) and PPM (colour) images, which the samples and the labs keep their data in. */
#pragma once
#include <vector>

struct __netpbm {
    int width = 0, height = 0, channels = 0, brightest = 255;
    std::vector<unsigned char> bytes;

    bool read(const char *path)
    {
        FILE *file = fopen(path, "rb");
        if (!file)
            return false;
        char kind = fgetc(file) == 'P' ? fgetc(file) : 0;
        channels = kind == '5' ? 1 : kind == '6' ? 3 : 0;
        bool is_read = channels && read_number(file, width) && read_number(file, height) &&
                       read_number(file, brightest) && brightest < 256;
        if (is_read) {
            fgetc(file);
            bytes.resize((size_t)width * height * channels);
            is_read = fread(bytes.data(), 1, bytes.size(), file) == bytes.size();
        }
        fclose(file);
        return is_read;
    }

    bool write(const char *path) const
    {
        FILE *file = fopen(path, "wb");
        if (!file)
            return false;
        fprintf(file, "P%d\n%d %d\n%d\n", channels == 1 ? 5 : 6, width, height, brightest);
        fwrite(bytes.data(), 1, bytes.size(), file);
        return fclose(file) == 0;
    }

private:
    /* Comments may stand between the numbers. */
    static bool read_number(FILE *file, int &number)
    {
        int c;
        while (isspace(c = fgetc(file)) || c == '#')
            if (c == '#')
                fscanf(file, "%*[^\n]");
        ungetc(c, file);
        return fscanf(file, "%d", &number) == 1 && number > 0;
    }
};
