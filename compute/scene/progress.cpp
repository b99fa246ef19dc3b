#include "compute/scene/progress.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fluxarium {
namespace {

ProgressScope*& innermost() {
  thread_local ProgressScope* scope = nullptr;
  return scope;
}

}  // namespace

ProgressScope::ProgressScope(Listener listener, std::stop_token stop)
    : listener_{std::move(listener)}, stop_{std::move(stop)}, outer_{std::exchange(innermost(), this)} {}

ProgressScope::~ProgressScope() {
  innermost() = outer_;
}

void reportProgress(std::string_view stage, std::optional<double> fraction) {
  ProgressScope* scope = innermost();
  if (scope == nullptr) {
    return;
  }
  if (fraction) {
    fraction = std::floor(100 * std::clamp(*fraction, 0.0, 1.0)) / 100;
  }
  if (scope->listener_ && (stage != scope->stage_ || fraction != scope->fraction_)) {
    scope->stage_ = stage;
    scope->fraction_ = fraction;
    scope->listener_(stage, fraction);
  }
  if (scope->stop_.stop_requested()) {
    throw Cancelled{};
  }
}

}  // namespace fluxarium
