#include "compute/saved/sha256.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <stdexcept>

namespace fluxarium {
namespace {

class Digest {
public:
  Digest() { require(context_ && EVP_DigestInit_ex(context_.get(), EVP_sha256(), nullptr) == 1); }

  void add(std::string_view bytes) { require(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1); }

  std::string finish() {
    std::array<unsigned char, 32> sum{};
    require(EVP_DigestFinal_ex(context_.get(), sum.data(), nullptr) == 1);
    return fmt::format("{:02x}", fmt::join(sum, ""));
  }

private:
  static void require(bool worked) {
    if (!worked) {
      throw std::runtime_error("OpenSSL could not work out a SHA-256");
    }
  }

  std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

std::string sha256Of(std::string_view bytes) {
  Digest digest;
  digest.add(bytes);
  return digest.finish();
}

std::optional<std::string> sha256OfFile(const std::filesystem::path& path, std::uintmax_t bytes) {
  constexpr std::uintmax_t kPieceBytes = 1U << 18U;
  std::ifstream file{path, std::ios::binary};
  Digest digest;
  for (std::string piece; file && bytes > 0; bytes -= piece.size()) {
    piece.resize(std::min(bytes, kPieceBytes));
    file.read(piece.data(), std::ssize(piece));
    digest.add(piece);
  }
  return file ? std::optional{digest.finish()} : std::nullopt;
}

}  // namespace fluxarium
