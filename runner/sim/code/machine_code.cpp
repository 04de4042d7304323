#include "sim/code/machine_code.h"

#include <algorithm>
#include <array>
#include <vector>

#include "model/elf_file.h"

namespace labrun::sim {
namespace {

// From sm_70 on, a machine instruction is two 64-bit words. The first begins with its opcode, and
// the second has the width of a memory access.
constexpr std::size_t instruction_bytes = 16;
constexpr std::uint64_t opcode_mask = 0xfff;
constexpr unsigned width_shift = 9;
constexpr std::array<std::uint8_t, 8> widths{1, 1, 2, 2, 4, 8, 16, 16};

struct AccessForm {
  std::string_view ptx;
  std::array<std::uint64_t, 2> opcodes;  // With a plain address, and with a uniform register in it.
};
constexpr std::array<AccessForm, 2> forms{
    {{"ld.shared", {0x984, 0x984}}, {"st.shared", {0x388, 0x988}}}};

// From `first` on, the machine code in `code` stands for this line of PTX.
struct LineRow {
  std::string_view code;
  std::uint64_t first = 0;
  std::int64_t line = 0;
};

// A DWARF line program, with the few operations that ptxas writes.
class LineProgram {
 public:
  explicit LineProgram(const ElfFile& file)
      : file_(file), bytes_(file.section(".nv_debug_line_sass")) {}

  std::vector<LineRow> run() {
    while (at_ < bytes_.size()) {
      const std::size_t end =
          at_ + sizeof(std::uint32_t) + ElfFile::record_at<std::uint32_t>(bytes_, at_);
      at_ += sizeof(std::uint32_t) + sizeof(std::uint16_t);
      const std::size_t header_bytes = take<std::uint32_t>();
      const std::size_t start = at_ + header_bytes;
      step_ = take<std::uint8_t>();
      take<std::uint8_t>();
      line_base_ = take<std::int8_t>();  // NOLINT(bugprone-signed-char-misuse)
      line_range_ = std::max<std::uint8_t>(take<std::uint8_t>(), 1);
      first_special_ = take<std::uint8_t>();
      const std::string_view operand_counts = bytes_.substr(at_);
      for (at_ = start; at_ < end;) {
        operate(take<std::uint8_t>(), operand_counts);
      }
    }
    return rows_;
  }

 private:
  enum Operation : std::uint8_t { extended, add_row, advance_address, advance_line };
  enum ExtendedOperation : std::uint8_t { end_sequence = 1, set_address };

  template <class Number>
  Number take() {
    at_ += sizeof(Number);
    return ElfFile::record_at<Number>(bytes_, at_ - sizeof(Number));
  }

  std::uint64_t take_leb128(bool is_signed = false) {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
      const auto byte = take<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) {
        return is_signed && byte >= 0x40 ? value | ~std::uint64_t{0} << (shift + 7) : value;
      }
    }
    return value;
  }

  // The address is left to a relocation, which names the function.
  void start_function() {
    for (const auto& [name, size] : {std::pair{".rela.nv_debug_line_sass", sizeof(Elf64_Rela)},
                                     std::pair{".rel.nv_debug_line_sass", sizeof(Elf64_Rel)}}) {
      const std::string_view table = file_.section(name);
      for (std::size_t entry = 0; entry < table.size(); entry += size) {
        const auto relocation = ElfFile::record_at<Elf64_Rel>(table, entry);
        if (relocation.r_offset != at_) {
          continue;
        }
        const ElfFile::Symbol& symbol = file_.symbols().at(ELF64_R_SYM(relocation.r_info));
        row_.code = symbol.section != nullptr ? symbol.section->bytes : "";
        row_.first = symbol.offset +
                     (size == sizeof(Elf64_Rela)
                          ? ElfFile::record_at<std::uint64_t>(table, entry + sizeof relocation)
                          : ElfFile::record_at<std::uint64_t>(bytes_, at_));
      }
    }
  }

  void operate(std::uint8_t operation, std::string_view operand_counts) {
    if (operation >= first_special_) {
      row_.first += step_ * static_cast<std::uint64_t>((operation - first_special_) / line_range_);
      row_.line += line_base_ + (operation - first_special_) % line_range_;
      rows_.push_back(row_);
    } else if (operation == extended) {
      const std::uint64_t length = take_leb128();
      const std::size_t end = at_ + length;
      if (const auto kind = take<std::uint8_t>(); kind == set_address) {
        start_function();
      } else if (kind == end_sequence) {
        rows_.push_back({{}, row_.first});
        row_ = {.line = 1};
      }
      at_ = end;
    } else if (operation == add_row) {
      rows_.push_back(row_);
    } else if (operation == advance_address) {
      row_.first += step_ * take_leb128();
    } else if (operation == advance_line) {
      row_.line += static_cast<std::int64_t>(take_leb128(true));
    } else {
      for (char left = operand_counts.at(operation - 1U); left > 0; --left) {
        take_leb128();
      }
    }
  }

  const ElfFile& file_;
  std::string_view bytes_;
  std::size_t at_ = 0;
  std::uint64_t step_ = 1;
  int line_base_ = 0;
  int line_range_ = 1;
  int first_special_ = 0;
  LineRow row_{.line = 1};
  std::vector<LineRow> rows_;
};

// For each line of PTX, the widest machine instruction of this form that stands for it.
std::map<std::int64_t, std::uint8_t> widths_by_line(const std::vector<LineRow>& rows,
                                                    const AccessForm& form) {
  std::map<std::int64_t, std::uint8_t> found;
  for (std::size_t index = 0; index + 1 < rows.size(); ++index) {
    const LineRow& row = rows[index];
    const std::uint64_t end = std::min<std::uint64_t>(rows[index + 1].first, row.code.size());
    for (std::uint64_t at = row.first; at + instruction_bytes <= end; at += instruction_bytes) {
      const auto words = ElfFile::record_at<std::array<std::uint64_t, 2>>(row.code, at);
      if (std::ranges::count(form.opcodes, words[0] & opcode_mask) != 0) {
        found[row.line] = std::max(found[row.line], widths.at(words[1] >> width_shift & 7));
      }
    }
  }
  return found;
}

// The line of each instruction of this form. The cubin's PTX has a zero for each line break.
std::vector<std::int64_t> lines_of(std::string_view text, const AccessForm& form) {
  std::vector<std::int64_t> lines;
  std::int64_t line = 1;
  for (std::size_t at = text.find(form.ptx); at != std::string::npos; at = text.find(form.ptx, 1)) {
    lines.push_back(line += std::ranges::count(text.substr(0, at), '\0'));
    text.remove_prefix(at);
  }
  return lines;
}

std::uint32_t bytes_of(const std::string& opcode) {
  const std::optional<ptx::Type> type = ptx::type_named(opcode.substr(opcode.rfind('.') + 1));
  const std::uint32_t elements = opcode.find(".v4") != std::string::npos   ? 4
                                 : opcode.find(".v2") != std::string::npos ? 2
                                                                           : 1;
  return elements * (type ? type->bytes() : 16);
}

// `found` has the width of each access in the machine code, and 0 for those that are not there.
void note_merging(const std::vector<std::pair<const ptx::Instruction*, std::uint8_t>>& found,
                  std::map<const ptx::Instruction*, Merged>& merged) {
  const auto is_widened = [](const auto& each) {
    return each.second > bytes_of(each.first->opcode);
  };
  const auto is_gone = [](const auto& each) { return each.second == 0; };
  if (std::ranges::none_of(found, is_widened)) {
    return;
  }
  const bool any_gone = std::ranges::any_of(found, is_gone);
  for (const auto& each : found) {
    if (is_widened(each) || is_gone(each)) {
      merged[each.first] = {each.second, is_gone(each), !any_gone};
    }
  }
}

}  // namespace

std::map<const ptx::Instruction*, Merged> find_merged(const ptx::Module& module,
                                                      std::string_view cubin) {
  const ElfFile file(cubin);
  const std::vector<LineRow> rows = LineProgram(file).run();
  std::map<const ptx::Instruction*, Merged> merged;
  for (const AccessForm& form : forms) {
    const std::vector<std::int64_t> lines = lines_of(file.section(".nv_debug_ptx_txt"), form);
    std::map<std::int64_t, std::uint8_t> width_on = widths_by_line(rows, form);
    std::size_t seen = 0;
    for (const ptx::Function& function : module.functions) {
      std::vector<std::pair<const ptx::Instruction*, std::uint8_t>> found;
      for (const ptx::Instruction& instruction : function.instructions) {
        if (instruction.opcode.starts_with(form.ptx) && seen++ < lines.size()) {
          found.emplace_back(&instruction, width_on[lines[seen - 1]]);
        }
      }
      note_merging(found, merged);
    }
    if (seen != lines.size()) {
      return {};
    }
  }
  return merged;
}

}  // namespace labrun::sim
