#include "compute/fdtd/monitor/findings.h"
#include "compute/fdtd/monitor/surface.h"
#include "compute/scene/units.h"

namespace fluxarium::fdtd {
namespace {

/// A row for each frequency, of what `valuesOf` makes of the surface there, and a curve for each column.
template <class ValuesOf>
Finding spectrumOf(const Inquiry& inquiry, const std::vector<std::string>& columns,
                   const ResultPlot::Quantity& quantity, const ValuesOf& valuesOf) {
  const Monitor& monitor = inquiry.monitor;
  Finding finding{{.name = monitor.name, .header = {"frequency"}}};
  Result& result = finding.result;
  result.header.insert(result.header.end(), columns.begin(), columns.end());
  for (std::size_t index = 0; index < monitor.frequencies.size(); ++index) {
    const double frequency = monitor.frequencies[index];
    std::vector<double> row = valuesOf(litSurfaceOf(inquiry.setup, monitor, inquiry.sums.spectrum(index)), frequency);
    finding.gauge.insert(finding.gauge.end(), row.begin(), row.end());
    row.insert(row.begin(), frequency);
    result.rows.push_back(std::move(row));
  }
  ResultPlot& plot =
      result.plots.emplace_back(ResultPlot{.x = {"Frequency", "Hz"}, .y = quantity, .places = monitor.frequencies});
  for (const std::string& column : columns) {
    plot.curves.push_back({column, result.column(column)});
    if (result.rows.size() == 1) {
      plot.style = ResultPlot::Style::Points;
      plot.curves.back().headline = formatQuantity(plot.curves.back().values.front(), quantity.unit);
    }
  }
  return finding;
}

/// Measures the power in one mode of the guide that crosses a line.
class ModeGauge {
public:
  ModeGauge(const Setup& setup, const Block& block, int order)
      : domain_{&setup.domain},
        section_{Filling{setup}, setup.domain, surfaceOf(setup.domain, block).front()},
        order_{order} {}

  double power(const SurfaceField& field, double frequency, bool along) const {
    const std::optional<GuidedMode> mode = section_.mode(frequency, order_);
    return mode ? field.powerIn(*mode, *domain_).at(along ? 1 : 0) : 0;
  }

private:
  const Domain* domain_;
  GuideSection section_;
  int order_;
};

}  // namespace

Finding findFlux(const Inquiry& inquiry) {
  const Domain& domain = inquiry.setup.domain;
  return spectrumOf(inquiry, {"power"}, {"Power", domain.isFlat() ? "W/m" : "W"},
                    [&](const LitSurface& surface, double) { return std::vector{surface.total.power(domain)}; });
}

Finding findShare(const Inquiry& inquiry) {
  const Setup& setup = inquiry.setup;
  const Monitor& monitor = inquiry.monitor;
  const bool isReflection = monitor.kind == Monitor::Kind::Reflection;
  std::vector<std::string> columns{isReflection ? "reflection" : "transmission"};
  std::optional<ModeGauge> outgoing;
  std::optional<ModeGauge> incoming;
  if (monitor.mode > 0) {
    columns.emplace_back("mode");
    outgoing.emplace(setup, monitor.block, monitor.mode);
    incoming.emplace(setup, incidentBlockOf(setup, monitor), setup.sources.front().mode);
  }
  Finding finding =
      spectrumOf(inquiry, columns, {"Share of power", ""}, [&](const LitSurface& surface, double frequency) {
        const SurfaceField field = isReflection ? surface.total - surface.incident : surface.total;
        const double power = field.power(setup.domain);
        const double incident = surface.incident.power(setup.domain);
        std::vector values{std::abs(shareOf(power, incident))};
        if (outgoing) {
          const double sent = incoming->power(surface.incident, frequency, incident > 0);
          values.push_back(shareOf(outgoing->power(field, frequency, isReflection ? incident < 0 : power > 0), sent));
        }
        return values;
      });
  finding.gauge.push_back(1);
  return finding;
}

Finding findCrossSections(const Inquiry& inquiry) {
  const Domain& domain = inquiry.setup.domain;
  return spectrumOf(inquiry, {"scattering", "absorption"}, {"Cross-section", domain.isFlat() ? "m" : "m^2"},
                    [&](const LitSurface& surface, double) {
                      // What the wave alone carries out of the box is rounding error and interpolation.
                      const double absorbed = surface.incident.power(domain) - surface.total.power(domain);
                      return std::vector{shareOf((surface.total - surface.incident).power(domain), surface.intensity),
                                         shareOf(absorbed, surface.intensity)};
                    });
}

}  // namespace fluxarium::fdtd
