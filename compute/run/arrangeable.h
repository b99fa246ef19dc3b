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

/// A second base for a Model whose scene can be edited by hand. Each call is given the scene that holds the model.
class Arrangeable {
public:
  virtual ~Arrangeable() = default;

  /// It refers to the scene, and must not outlive it.
  virtual Arrangement arrangement(const Scene& scene) const = 0;
  virtual std::vector<Link> links(const Scene& /*scene*/) const { return {}; }
};

}  // namespace fluxarium
