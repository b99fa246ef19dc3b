#pragma once

#include <string_view>

// Lists of keywords, for isAmong(). docs/decks.md repeats them for people.
namespace fluxarium::reservoir {

/// Keywords that are read, and the sections in which they take effect.
struct ReadKeywords {
  std::string_view sections;
  std::string_view names;
};

inline constexpr std::string_view kBeforeSchedule = "RUNSPEC GRID EDIT PROPS REGIONS SOLUTION";
inline constexpr std::string_view kGeometryArrays = "DX DY DZ TOPS DXV DYV DZV DEPTHZ COORD ZCORN MINPVV";
inline constexpr std::string_view kTables =
    "PVTO PVDO PVCDO PVTG PVDG PVTW ROCK DENSITY GRAVITY SWOF SGOF SLGOF SWFN SGFN SOF2 SOF3 SGWFN EQUIL RSVD PBVD "
    "RVVD PDVD";

inline constexpr ReadKeywords kRead[] = {
    {"RUNSPEC", "DIMENS START METRIC FIELD OIL WATER GAS DISGAS VAPOIL TABDIMS EQLDIMS GRIDOPTS EQLOPTS SATOPTS"},
    {"RUNSPEC GRID", "NONNC"},
    {"GRID", kGeometryArrays},
    {"GRID",
     "SPECGRID GRIDUNIT ACTNUM PORO NTG PERMX PERMY PERMZ MINPV MINPORV PINCH FAULTS NNC FLUXNUM MULTNUM NUMRES"},
    {"GRID EDIT", "MULTPV MULTX MULTY MULTZ MULTX- MULTY- MULTZ- MULTFLT MULTREGT MULTREGP"},
    {"EDIT", "PORV TRANX TRANY TRANZ DEPTH EDITNNC"},
    {"GRID EDIT PROPS REGIONS SOLUTION",
     "BOX ENDBOX EQUALS COPY ADD MULTIPLY MINVALUE MAXVALUE OPERATE EQUALREG COPYREG ADDREG MULTIREG OPERATER"},
    {kBeforeSchedule, kTables},
    {"PROPS", "ROCKOPTS"},
    {"REGIONS", "PVTNUM SATNUM EQLNUM"},
    {"GRID REGIONS", "OPERNUM ROCKNUM"},
    {"SOLUTION", "PRESSURE SWAT SGAS RS RV"},
    {"SCHEDULE",
     "WELSPECS COMPDAT COMPORD COMPLUMP WCONPROD WCONINJE WCONHIST WCONINJH WHISTCTL WELOPEN WELTARG WTMULT WPIMULT "
     "WEFAC GEFAC WLIST GRUPTREE DRSDT DRSDTR DRVDT DRVDTR TSTEP DATES"},
};

/// Accepted in any section: none can change the answer, given what is refused.
inline constexpr std::string_view kHarmless =
    // Sizes
    "ACTDIMS ACTPARAM AQUDIMS BIGMODEL BPIDIMS DISPDIMS DYNRDIMS FAULTDIM GDIMS HMDIMS MEMORY NUMRES PEDIMS PIMTDIMS "
    "PINTDIMS REGDIMS RIVRDIMS SCDPDIMS SMRYDIMS SOLVDIMS TRACERS UDADIMS UDQDIMS UDQPARAM UDTDIMS VFPIDIMS VFPPDIMS "
    "WELLDIMS WSEGDIMS "
    // Numerics
    "AITS AITSOFF BPARA CPR DIMPES DIMPLICT DOMAINS EXTRAPMS FULLIMP GCONTOL IMPES IMPLICIT LICENSES MATCORR MINNPCOL "
    "NEXT NEXTSTEP NSTACK NUPCOL PARALLEL PARAOPTS SAMG SOLVDIRS SOLVNUM TIGHTEN TIGHTENP TOLCRIT TUNING TUNINGDP "
    "TUNINGH TUNINGL TUNINGS WLIMTOL WSEGITER ZIPP2OFF ZIPPY2 "
    // Reports and files
    "BOUNDARY COLUMNS DATUM DATUMR DATUMRX DEBUG ECHO EPSDBGS EPSDEBUG FILEUNIT FILLEPS FIPOWG FIPSEP FMTIN FMTOUT "
    "FORMFEED GRIDFILE INIT INSPEC MESSAGE MESSAGES MESSOPTS MESSSRVC MONITOR MSGFILE MULTIN MULTOUT MULTOUTS NOECHO "
    "NOGGF NOINSPEC NOMONITO NORSSPEC NOWARN NOWARNEP NRSOUT OUTSOL PETOPTS RSSPEC SAVE SUMTHIN UNIFIN UNIFOUT "
    "UNIFOUTS UNIFSAVE WARN WELDEBUG WPAVE WPAVEDEP WPOTCALC WRFT WRFTPLT WWPAVE "
    // Maps
    "COORDSYS GDORIENT MAPAXES MAPUNITS "
    // What holds anyway
    "BLACKOIL CART NEWTRAN NOCASC NOHYST "
    // Temperatures, on which nothing depends
    "RTEMP RTEMPA RTEMPVD STCOND TEMPI TEMPVD WTEMP "
    // Of use only with features that are refused
    "ENDNUM GUIDERAT IMBNUM ISOLNUM SKIPREST VFPCHK WGRUPCON WTEST";

/// Why keywords are refused. Any other that is in no list is refused as well.
struct RefusedKeywords {
  std::string_view reason;
  std::string_view names;
};

inline constexpr RefusedKeywords kRefused[] = {
    {"units must be FIELD or METRIC", "LAB PVT-M"},
    {"there are no aquifers or open boundaries",
     "AQUANCON AQUCHGAS AQUCHWAT AQUCON AQUCT AQUFET AQUFETP AQUFLUX AQUNNC AQUNUM AQUTAB BC"},
    {"there is no end-point scaling",
     "ENDSCALE ENKRVD ENPCVD ENPTVD JFUNC KRG KRGR KRO KRORG KRORW KRW KRWR PCG PCW SCALECRS SGCR SGL SGU SOGCR SOWCR "
     "SWATINIT SWCR SWL SWU"},
    {"there is no hysteresis", "EHYSTR EHYSTRR HYST"},
    {"three-phase relative permeability follows the default model only", "STONE STONE1 STONE1EX STONE2"},
    {"there are no lift tables or networks",
     "BRANPROP GLIFTOPT GRUPNET LIFTOPT NETBALAN NETWORK NODEPROP VFPINJ VFPPROD WLIFTOPT WVFPDP WVFPEXP"},
    {"there is no group control", "GCONINJE GCONPRI GCONPROD GCONSALE GCONSUMP GPMAINT GRUPTARG GSATINJE GSATPROD"},
    {"there are no economic limits", "CECON GECON WECON WECONINJ"},
    {"there are no multi-segment wells", "COMPSEGS WELSEGS WSEGAICD WSEGSICD WSEGVALV"},
    {"there are no actions or user-defined quantities", "ACTION ACTIONG ACTIONR ACTIONW ACTIONX ENDACTIO UDQ"},
    {"a deck may not run code", "PYACTION"},
    {"there is no heat flow", "TEMP THERMAL"},
    {"the fluids are black oil, gas and water only",
     "API BRINE CO2STORE COMPS DIFFUSE FOAM MISCIBLE POLYMER SOLVENT SURFACT TRACER VAPWAT WTRACER"},
    {"there is no dual porosity", "DUALPERM DUALPORO SIGMA SIGMAV"},
    {"the grid must be one block or corner-point grid, given as text", "CARFIN COARSEN GDFILE LGR RADIAL SPIDER"},
    {"rock has a constant compressibility, from ROCK", "ROCKCOMP ROCKTAB ROCKTABH"},
    {"there are no threshold pressures", "THPRES THPRESFT"},
    {"a run starts from EQUIL, or from PRESSURE, SWAT, SGAS, RS and RV", "LOAD PBUB PDEW PRVD RESTART SOIL"},
    {"it forbids the run; remove it", "NOSIM"},
};

}  // namespace fluxarium::reservoir
