#pragma once

#include <string>
#include <vector>

namespace fluxarium {

struct Arrangement;
struct Scene;

/// A key whose value is the name of another item.
struct Link {
  std::string key;     ///< "probe.load.object"
  std::string target;  ///< "object.block"
};

/// A second base for a Model whose scene can be edited by hand.
class Arrangeable {
public:
  virtual ~Arrangeable() = default;

  /// `scene` holds the model. The result refers to it, and must not outlive it.
  virtual Arrangement arrangement(const Scene& scene) const = 0;
};

/// A second base for a Model some of whose items name others.
class Linking {
public:
  virtual ~Linking() = default;

  virtual std::vector<Link> links() const = 0;
};

}  // namespace fluxarium
