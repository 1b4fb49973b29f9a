#include "zip_by_hand.hpp"

namespace glibview {
namespace {

constexpr std::uint64_t all_bits = ~std::uint64_t{0};

/// The low `bytes` bytes, the lowest first.
std::string field(std::uint64_t value, int bytes) {
    std::string text;
    for (; bytes > 0; --bytes, value >>= 8U)
        text += static_cast<char>(value & 0xFFU);
    return text;
}

std::uint32_t checksum(const std::string& bytes) {
    std::uint32_t crc = 0xFFFFFFFF;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1U ^ (crc & 1U) * 0xEDB88320U;
    }
    return ~crc;
}

std::string zip64_extra(const std::string& numbers) {
    return numbers.empty() ? "" : field(1, 2) + field(numbers.size(), 2) + numbers;
}

std::string end_records(std::uint64_t count, std::uint64_t size, std::uint64_t offset,
                        const ZipLayout& layout) {
    std::string end;
    if (layout.long_end) {
        end = "PK\6\6" + field(44, 8) + field(45, 2) + field(45, 2) + field(0, 8) + field(count, 8) +
              field(count, 8) + field(size, 8) + field(offset, 8);
        end += "PK\6\7" + field(0, 4) + field(offset + size, 8) + field(layout.disks, 4);
        count = size = offset = all_bits;
    }
    return end + "PK\5\6" + field(0, 4) + field(count, 2) + field(count, 2) + field(size, 4) +
           field(offset, 4) + field(0, 2);
}

} // namespace

std::string foreign_zip(const Entries& entries, const ZipLayout& layout) {
    std::string zip;
    std::string directory;
    for (const auto& [name, bytes] : entries) {
        const std::uint64_t offset = layout.start + zip.size();
        const std::string size = field(layout.long_sizes ? all_bits : bytes.size(), 4);
        const std::string long_sizes =
            layout.long_sizes ? field(bytes.size(), 8) + field(bytes.size(), 8) : "";
        // The zeros are the flags, the method and the date.
        std::string shared = field(45, 2) + field(0, 8) + field(checksum(bytes), 4);
        shared.append(size).append(size).append(field(name.size(), 2));

        std::string extra = zip64_extra(long_sizes);
        zip.append("PK\3\4")
            .append(shared)
            .append(field(extra.size(), 2))
            .append(name)
            .append(extra)
            .append(bytes);

        extra = zip64_extra(long_sizes + (layout.long_offsets ? field(offset, 8) : ""));
        directory.append("PK\1\2").append(field(45, 2)).append(shared).append(field(extra.size(), 2));
        directory.append(10, '\0'); // No comment, the first disk, and no attributes.
        directory.append(field(layout.long_offsets ? all_bits : offset, 4)).append(name).append(extra);
    }
    return zip + directory + end_records(entries.size(), directory.size(), layout.start + zip.size(), layout);
}

} // namespace glibview
