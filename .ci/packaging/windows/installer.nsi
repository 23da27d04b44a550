; Installs for the present user alone, so it needs no administrator. /S installs without a question.
Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!include LogicLib.nsh

!define PROGRAM "$INSTDIR\gridarium.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Gridarium.Document"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Gridarium"

Name "Gridarium"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\Gridarium"
BrandingText "Gridarium ${VERSION}"

!define MUI_ICON "${WORK}/gridarium.ico"
!define MUI_UNICON "${WORK}/gridarium.ico"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${WORK}/welcome.bmp"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE German

LangString Welcome ${LANG_ENGLISH} "Robots, Kara the ladybug and ant colonies in one window.$\r$\n$\r$\nGridarium is installed for you alone, and needs no administrator."
LangString Welcome ${LANG_GERMAN} "Roboter, Kara der Marienkäfer und Ameisenvölker in einem Fenster.$\r$\n$\r$\nGridarium wird nur für dich installiert und braucht keine Administratorrechte."
LangString StillOpen ${LANG_ENGLISH} "Gridarium is still open. Close it first."
LangString StillOpen ${LANG_GERMAN} "Gridarium ist noch geöffnet. Schließe es zuerst."

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Gridarium"
VIAddVersionKey /LANG=0 FileDescription "Gridarium Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

; Those that other programs use too are only offered under "Open with".
!macro EachExtension OWN SHARED
    !insertmacro ${OWN} ".run"
    !insertmacro ${OWN} ".tasks"
    !insertmacro ${OWN} ".handin"
    !insertmacro ${OWN} ".kara"
    !insertmacro ${OWN} ".world"
    !insertmacro ${SHARED} ".toml"
    !insertmacro ${SHARED} ".java"
    !insertmacro ${SHARED} ".py"
    !insertmacro ${SHARED} ".map"
    !insertmacro ${SHARED} ".scen"
!macroend

!macro Offer EXTENSION
    WriteRegStr HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

!macro Claim EXTENSION
    !insertmacro Offer "${EXTENSION}"
    ReadRegStr $0 HKCR "${EXTENSION}" ""
    ${If} $0 == ""
        WriteRegStr HKCU "${CLASSES}\${EXTENSION}" "" "${FILE_TYPE}"
    ${EndIf}
!macroend

!macro Release EXTENSION
    ReadRegStr $0 HKCU "${CLASSES}\${EXTENSION}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${CLASSES}\${EXTENSION}" ""
    ${EndIf}
    DeleteRegValue HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids" "${FILE_TYPE}"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${CLASSES}\${EXTENSION}"
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

!macro RemoveProgram
    Delete "${PROGRAM}"
    ${DoWhile} ${FileExists} "${PROGRAM}"
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillOpen)" /SD IDCANCEL IDRETRY +2
        Abort
        Delete "${PROGRAM}"
    ${Loop}
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "${WORK}/Gridarium/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\Gridarium.lnk" "${PROGRAM}"

    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Gridarium"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro EachExtension Claim Offer
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTING}" DisplayName "Gridarium"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

; The user's settings, exercises and unsaved work stay.
Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\README.md"
    Delete "$INSTDIR\NOTICES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir /r "$INSTDIR\docs"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Gridarium.lnk"

    !insertmacro EachExtension Release Release
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    !insertmacro TellExplorer
SectionEnd
